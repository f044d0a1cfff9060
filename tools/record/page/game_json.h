/* Games and positions as JSON, for the pages that draw them. The types are in board/position.ts and
 * game/tree.ts of tools/web/page. Each function returns a new value. */
#pragma once

#include "src/base/json.h"
#include "src/record/record.h"

/* With those in variations. Each takes about a kilobyte. */
enum { MAX_PAGE_TURNS = 20000 };

/* Between comments that follow one another. */
#define COMMENT_SEPARATOR "\n\n"

/* The record, with the position after each turn. `with_kfen` adds each position's string. */
json_t *game_json_record(const GameRecord *record, bool with_kfen);

/* A position of the record that no action led to. */
json_t *game_json_frame(const GameRecord *record, const Position *position, bool with_kfen);

json_t *game_json_terrain(const Position *position);
json_t *game_json_effect(const Position *before, Action action);
json_t *game_json_actions(const Action *actions, int count);

/* JSON's null for SCORE_NONE. */
json_t *game_json_score(ScoreKind kind, int score);

/* NULL for a plain square or an arsenal. */
const char *game_json_ground(Terrain terrain);

static inline const char *game_json_side(Side side) {
    return side == NORTH ? "north" : "south";
}

/* Games as one web page that needs no other file; see tools/web/page/replay. Starts zeroed. */
typedef struct {
    size_t positions;
} HtmlPage;

/* Appends a game, and before the first the page itself. The text is a whole page after each call.
 * It fails, and appends nothing, if the page would hold too many turns. */
bool html_add_game(HtmlPage *page, Text *text, const GameRecord *record, Error *error);
