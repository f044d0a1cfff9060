/* A game record: tags, and a main line with its comments, glyphs and variations. All its turns are
 * legal, and only the last of a line may stop short. tree_builder.h keeps it so. */
#pragma once

#include "src/format/pgn_note.h"
#include "src/game/game.h"

enum { MAX_TREE_ITEMS = 1000000, MAX_TREE_DEPTH = 255, MAX_TREE_TAGS = 1000, MAX_GLYPH = 255 };

typedef enum { PGN_UNFINISHED, PGN_NORTH_WINS, PGN_SOUTH_WINS, PGN_DRAW } PgnResult;

/* The glyphs that judge a turn, as PGN numbers them. */
enum {
    GLYPH_GOOD = 1,
    GLYPH_MISTAKE,
    GLYPH_BRILLIANT,
    GLYPH_BLUNDER,
    GLYPH_INTERESTING,
    GLYPH_DUBIOUS
};

typedef struct TreeItem TreeItem;

/* A line of play, in the order in which it is written. */
typedef struct {
    TreeItem *items;
    size_t count, capacity;
} Variation;

typedef enum { ITEM_TURN, ITEM_COMMENT, ITEM_GLYPH, ITEM_VARIATION } TreeItemKind;

struct TreeItem {
    TreeItemKind kind;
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
} TreeTag;

/* `Tree tree = {0};` is an empty one. */
typedef struct {
    TreeTag *tags;
    size_t tag_count;
    RuleChoice rules;
    Game *start; /* stands at the first position, and holds its map */
    int64_t turn_limit;
    Variation main;
    PgnResult result;
} Tree;

/* These leave an empty one. */
void tree_destroy(Tree *tree);
void variation_destroy(Variation *line);

/* The line takes over what the item owns, also when it fails for lack of memory. */
bool variation_append(Variation *line, TreeItem item);
bool variation_append_comment(Variation *line, Span comment);

/* How many items of a kind the line has, without those in its variations. */
size_t variation_count(const Variation *line, TreeItemKind kind);

static inline const Position *tree_first_position(const Tree *tree) {
    return game_position(tree->start);
}

void tree_play_turn(Position *position, const Turn *turn);

/* The result that the rules and the turn limit give in a position of this game. */
PgnResult tree_result_at(const Tree *tree, const Position *position);

/* The main line as a game, which the caller destroys. NULL when out of memory. */
Game *tree_main_game(const Tree *tree);

PgnResult pgn_result_of(Outcome outcome);
const char *pgn_result_name(PgnResult result);
bool pgn_result_read(Span name, PgnResult *result);

/* "?!" and the like, or NULL for a glyph that judges no turn. */
const char *glyph_suffix(int glyph);
