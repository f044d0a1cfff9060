/* A game record: tags, and a main line with its comments, glyphs and variations. All its turns are
 * legal, and only the last of a line may stop short. tree_builder.h keeps it so. */
#pragma once

#include "src/game/game.h"
#include "src/record/pgn/pgn_note.h"

enum {
    MAX_RECORD_ITEMS = 1000000,
    MAX_RECORD_DEPTH = 255,
    MAX_RECORD_TAGS = 1000,
    MAX_GLYPH = 255
};

typedef enum { RESULT_UNFINISHED, RESULT_NORTH_WINS, RESULT_SOUTH_WINS, RESULT_DRAW } GameResult;

/* The glyphs that judge a turn, as PGN numbers them. */
enum {
    GLYPH_GOOD = 1,
    GLYPH_MISTAKE,
    GLYPH_BRILLIANT,
    GLYPH_BLUNDER,
    GLYPH_INTERESTING,
    GLYPH_DUBIOUS
};

typedef struct RecordItem RecordItem;

/* A line of play, in the order in which it is written. */
typedef struct {
    RecordItem *items;
    size_t count, capacity;
} Variation;

typedef enum { ITEM_TURN, ITEM_COMMENT, ITEM_GLYPH, ITEM_VARIATION } RecordItemKind;

struct RecordItem {
    RecordItemKind kind;
    union {
        struct {
            Turn turn;
            PgnNote note;
        };
        char *comment; /* owned */
        int glyph;
        Variation variation; /* instead of the last turn before it */
    };
};

typedef struct {
    char *name, *value;
} RecordTag;

/* `GameRecord tree = {0};` is an empty one. */
typedef struct {
    RecordTag *tags;
    size_t tag_count;
    RuleChoice rules;
    Game *start; /* stands at the first position, and holds its map */
    int64_t turn_limit;
    Variation main;
    GameResult result;
} GameRecord;

/* These leave an empty one. */
void record_destroy(GameRecord *tree);
void variation_destroy(Variation *line);

/* The line takes over what the item owns, also when it fails for lack of memory. */
bool variation_append(Variation *line, RecordItem item);
bool variation_append_comment(Variation *line, Span comment);

/* How many items of a kind the line has, without those in its variations. */
size_t variation_count(const Variation *line, RecordItemKind kind);

static inline const Position *record_first_position(const GameRecord *tree) {
    return game_position(tree->start);
}

void record_play_turn(Position *position, const Turn *turn);

/* The result that the rules and the turn limit give in a position of this game. */
GameResult record_result_at(const GameRecord *tree, const Position *position);

/* The main line as a game, which the caller destroys. NULL when out of memory. */
Game *record_main_game(const GameRecord *tree);

GameResult game_result_of(Outcome outcome);
const char *game_result_name(GameResult result);
bool game_result_read(Span name, GameResult *result);

/* "?!" and the like, or NULL for a glyph that judges no turn. */
const char *glyph_suffix(int glyph);
