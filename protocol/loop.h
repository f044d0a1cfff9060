/* Reads commands and decides when each one runs.
 *
 * One thread does the reading and runs the commands, in order; only a job works beside it. Input is
 * read ahead of the commands that wait, so that `stop` and `quit` can act as they arrive. */
#pragma once

#include "protocol/session.h"

/* Returns after `quit`, the end of the input, or a failure of the output. False, with the error
 * set, if the input could not be read. */
bool loop_run(Session *session, int input, Error *error);
