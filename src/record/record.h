/* A game record: tags, a main line with its comments, glyphs and variations, and a result. Every
 * format is read into one (io/reader.h) and written from one (io/writer.h). Its turns are legal,
 * and only the last of a line may stop short; builder.h adds turns and keeps it so. */
#pragma once

#include "src/game/game.h"
#include "src/record/note.h"
#include "src/record/result.h"
#include "src/record/tags.h"

enum {
    MAX_RECORD_ITEMS = 1000000,
    MAX_RECORD_DEPTH = 255,
    MAX_RECORD_TAGS = 1000,
    MAX_GLYPH = 255
};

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
            TurnNote note;
        };
        char *comment; /* owned */
        int glyph;
        Variation variation; /* instead of the last turn before it */
    };
};

/* `GameRecord record = {0};` is an empty one. Whoever has a function fill one destroys it, also
 * after a failure. */
typedef struct {
    Tags tags;          /* with the standard ones, which agree with the fields below */
    int64_t turn_limit; /* 0 for none */
    Variation main;
    RuleChoice rules;
    GameResult result;
    /* The main line, played to its end, without a surrender or an agreed draw. NULL in a record
     * that was read unchecked. */
    Game *game;
} GameRecord;

/* Leaves an empty one. */
void record_destroy(GameRecord *record);
#define RELEASE_GameRecord record_destroy

/* Starts a record without turns, in place of all that it held. */
void record_restart(GameRecord *record, const Setup *first, RuleChoice rules);

/* Fills a record without turns from a game and its steps, which it takes over. */
bool record_adopt_game(GameRecord *record, Game *game, RuleChoice rules, Error *error);

/* The same from the record's own tags. `rules` serve where there is no Rules tag. */
bool record_init_from_tags(GameRecord *record, RuleChoice rules, bool unchecked, Error *error);

/* Fills an empty record with a game's first position, steps and result. `source` may be NULL, or
 * the record that the game came from, with or without its `game`. That gives its tags, as
 * tags_merge takes them, and all that it says of its turns, for as long as the game follows them.
 */
bool record_of_game(GameRecord *record, const Game *game, RuleChoice rules,
                    const GameRecord *source, Error *error);

/* Hands the game over to go on with it under this turn limit, or 0 for none. One that its own limit
 * has drawn keeps that. A result that neither the board nor the limit shows becomes a last step: a
 * surrender, or an agreed draw. The record keeps all else. */
Game *record_take_game(GameRecord *record, int64_t turn_limit);

/* Once the main line is whole. It fails if the board shows another result. */
bool record_set_result(GameRecord *record, GameResult result, Error *error);

void record_set_turn_limit(GameRecord *record, int64_t last_turn);

/* Ends the main line after the turn with this number, which it must have. 0 stands for its first
 * position. */
bool record_truncate(GameRecord *record, int64_t last_turn, Error *error);

static inline const Position *record_first_position(const GameRecord *record) {
    return game_first_position(record->game);
}

/* The result that the rules and the turn limit give in a position of this game. */
GameResult record_result_at(const GameRecord *record, const Position *position);

void record_play_turn(Position *position, const Turn *turn);
bool record_same_turn(const Turn *a, const Turn *b);

/* Whether the turn is `whole`, or the start of it. */
bool record_turn_begins(const Turn *turn, const Turn *whole);

/* Leaves an empty one. */
void variation_destroy(Variation *line);

/* The line takes over what the item owns. */
void variation_append(Variation *line, RecordItem item);
void variation_append_comment(Variation *line, Span comment);

/* The line's first turn for NULL, or else the one after `turn`; NULL at the end. */
RecordItem *variation_next_turn(const Variation *line, const RecordItem *turn);

typedef struct {
    const RecordItem *first, *end;
} ItemRange;

/* The comments, glyphs and variations between a turn and the next; for NULL, before the first. */
ItemRange variation_after_turn(const Variation *line, const RecordItem *turn);

/* How many items of a kind the line has, without and with those in its variations. */
size_t variation_count(const Variation *line, RecordItemKind kind);
size_t variation_count_all(const Variation *line, RecordItemKind kind);

/* "?!" and the like, or NULL for a glyph that judges no turn. */
const char *glyph_suffix(int glyph);
