/* A request of the page, and the readers of what it holds. Each runs in a thread of its own. */
#pragma once

#include "tools/common/game_folder.h"
#include "tools/web/api/engines.h"

#include <jansson.h>

/* What the requests share. */
typedef struct {
    GameFolder games;
    EnginePool engines;
    Span file; /* the contents of the one on the command line */
} App;

typedef struct {
    App *app;
    const json_t *body;
    GameRecord record; /* what its route has read from the body, or else empty */
} Request;

/* `tags`, with the rules and the first position, then `actions`, then the text in `typed`. */
bool request_read_position(Request *request, Error *error);

/* A whole `game`: `tags`, `result`, `comment` and `turns`, as game_json_record writes them. */
bool request_read_game(Request *request, Error *error);

/* `terrain`, `arsenals` and `units` by square, the `side` to move, its `turn` and any `retreat`
 * that it owes. It need not be legal. */
bool request_read_setup(const json_t *request, Setup *setup, Error *error);

/* Whether the game is short enough for the page. */
bool request_check_length(const GameRecord *record, Error *error);

bool request_read_side(const json_t *value, Side *side, Error *error);

/* The field's value, brought into the range; the low end if it is no number. */
int64_t request_number(const json_t *object, const char *key, int64_t low, int64_t high);
