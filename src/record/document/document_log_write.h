/* Writes a game's steps as a document's turn_history. */
#pragma once

#include "src/game/game.h"

#include <jansson.h>

/* Keeps a long game's document small; Marengo's own key holds every step. */
enum { MAX_LOGGED_TURNS = 2000 };

/* A new array for the last turns, or NULL when out of memory. `action_count` is as pykrieg counts:
 * each move, attack and end of a turn. */
json_t *log_write(const Game *game, int *action_count);
