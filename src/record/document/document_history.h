/* Rebuilds a game from its last position and a document's turn_history. That is only a log, and
 * keeps actions that were undone, so it is read backwards and the board decides which ones stand.
 * What is malformed in it counts as not being there. */
#pragma once

#include "src/base/error.h"
#include "src/game/game.h"

#include <jansson.h>

/* NO_SQUARE for anything but a {row, col} on the board. */
Square document_read_square(const json_t *value);

/* `last` has the board, the side, the phase and the turn's number; `retreat` is the pending one or
 * NO_SQUARE; `turn_history` may be any value, or NULL. `cut` tells whether the log goes back
 * further than the game. NULL if the retreat does not fit the position. */
Game *history_rebuild(const Setup *last, Square retreat, const json_t *turn_history, Rules rules,
                      bool *cut, Error *error);
