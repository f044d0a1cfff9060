/* The engine's main loop, which decides when each command runs.
 *
 * One thread reads and runs the commands, in order; only jobs work beside it. Input is read ahead
 * of a waiting command, so that `stop` and `quit` can act as they arrive. */
#pragma once

#include "protocol/session.h"

/* Returns after `quit`, the end of the input, or a failure of the output. False if the input could
 * not be read. The session must have a poller. */
bool loop_run(Session *session, Error *error);
