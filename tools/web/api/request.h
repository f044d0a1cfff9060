/* Reads the games and positions in the page's requests. A record starts empty, and the caller
 * destroys it, also after a failure. */
#pragma once

#include "src/record/record.h"

#include <jansson.h>

/* `tags`, with the rules and the first position, then `actions`, then the text in `typed`. */
bool request_read_position(const json_t *request, GameRecord *record, Error *error);

/* A whole game: `tags`, `result`, `comment` and `turns`, as game_json_record writes them. */
bool request_read_game(const json_t *game, GameRecord *record, Error *error);

/* `terrain`, `arsenals` and `units` by square, the `side` to move, its `turn` and any `retreat`
 * that it owes. It need not be legal. */
bool request_read_setup(const json_t *request, Setup *setup, Error *error);

/* Whether the game is short enough for the page. */
bool request_check_length(const GameRecord *record, Error *error);

bool request_read_side(const json_t *value, Side *side, Error *error);

/* The field's value, brought into the range; the low end if it is no number. */
int64_t request_number(const json_t *object, const char *key, int64_t low, int64_t high);
