/* The game on a whole terminal. */
#pragma once

#include "tools/play/game/session.h"

/* Returns at `quit` or when a signal has arrived, with the terminal restored. False, with nothing
 * done, if there is no terminal to draw on. */
bool screen_run(PlaySession *session);
