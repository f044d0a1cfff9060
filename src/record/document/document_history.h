/* Rebuilds a game from its last position and a log, as far back as the log replays. */
#pragma once

#include "src/base/error.h"
#include "src/game/game.h"
#include "src/record/document/document_log.h"

/* Bounds the time that loading takes. */
enum { MAX_REBUILT_TURNS = 10000 };

/* `last` has the board, the side, the phase and the turn's number; `retreat` is the pending one or
 * NO_SQUARE. `cut` tells whether the log goes back further than the game. The caller destroys the
 * game. NULL if the retreat does not fit the position, or when out of memory. */
Game *history_rebuild(const Setup *last, Square retreat, Log log, Rules rules, bool *cut,
                      Error *error);
