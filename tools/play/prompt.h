/* The game without a terminal: typed lines in, plain frames out, and no questions. */
#pragma once

#include "tools/play/game/session.h"

/* Returns at `quit`, at the end of the input, or when a signal has arrived. False if the input
 * could not be read. */
bool prompt_run(PlaySession *session, Error *error);
