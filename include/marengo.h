/* libmarengo: the rules of Guy Debord's A Game of War, its notation, game records, perft,
 * arrays for learners and the net's scores. Build with `pkg-config --cflags --libs marengo`.
 *
 * The library keeps no state outside its objects, and never prints or exits. An object that is
 * being changed belongs to one thread at a time. Any NULL or out-of-range argument is reported as
 * a failure: NULL, false or -1. A MarengoError, which may always be NULL, then says why. */
#ifndef MARENGO_H
#define MARENGO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char message[1024]; /* one line of UTF-8 */
} MarengoError;

/* Such as "0.2.0". */
const char *marengo_version(void);

/* Frees a string that the library returned as `char *`. Those of `const char *` are not yours. */
void marengo_free(char *text);

/* ---- Squares and actions ---- */

/* A square is row * MARENGO_COLUMNS + column, both from 0: 1A is 0, and 25T is 499. */
enum { MARENGO_ROWS = 20, MARENGO_COLUMNS = 25, MARENGO_SQUARES = 500, MARENGO_NONE = -1 };

/* Sizes for the caller's arrays. */
enum { MARENGO_MAX_ACTIONS = 801, MARENGO_MAX_UNITS = 64, MARENGO_NAME_SIZE = 16 };

/* kind << 18 | from << 9 | to, with 0 for a square that the kind lacks. A move has both squares,
 * and an attack has its target as `to`. */
typedef int32_t MarengoAction;

typedef enum {
    MARENGO_MOVE,
    MARENGO_ATTACK,
    MARENGO_PASS,
    /* Steps of a game that can be pushed, but are never listed as legal actions. */
    MARENGO_ENTER_BATTLE,
    MARENGO_NORTH_SURRENDERS,
    MARENGO_SOUTH_SURRENDERS,
    MARENGO_AGREE_DRAW
} MarengoActionKind;

/* Pass MARENGO_NONE for a square that the kind lacks. */
MarengoAction marengo_action(int kind, int from, int to);

/* The last two give MARENGO_NONE for a square that the action lacks. */
int marengo_action_kind(MarengoAction action);
int marengo_action_from(MarengoAction action);
int marengo_action_to(MarengoAction action);

/* "7H"; "6G7H", "x7H", "pass". Both return `name`. */
const char *marengo_square_name(int square, char name[MARENGO_NAME_SIZE]);
const char *marengo_action_name(MarengoAction action, char name[MARENGO_NAME_SIZE]);

/* The reverse, in any letter case. */
int marengo_parse_square(const char *name, MarengoError *error);
MarengoAction marengo_parse_action(const char *name, MarengoError *error);

/* ---- Games ---- */

/* A first position, the steps played since, and the rules. */
typedef struct MarengoGame MarengoGame;

/* `position` is "startpos" or a KFEN string, as the protocol's `position` command takes them:
 * "kfen" may come before, and "moves 6G7H ..." after. `rules` is "standard", "pykrieg" or "debord",
 * and `house_rules` a list such as "networks=off". NULL stands for the default of each. */
MarengoGame *marengo_game_new(const char *position, const char *rules, const char *house_rules,
                              MarengoError *error);
MarengoGame *marengo_game_copy(const MarengoGame *game);
void marengo_game_free(MarengoGame *game);

/* The game's preset, and its house rules or "". */
const char *marengo_rules(const MarengoGame *game);
char *marengo_house_rules(const MarengoGame *game);

/* A game still open after this turn is a draw; 0, the default, is no limit. */
bool marengo_set_turn_limit(MarengoGame *game, int64_t last_turn);
int64_t marengo_turn_limit(const MarengoGame *game);

/* The moves, the attacks that would not fail, and `pass`; none once the game is over. Returns how
 * many there are. */
int marengo_legal_actions(const MarengoGame *game, MarengoAction actions[MARENGO_MAX_ACTIONS]);

/* Only the moves from a square and the attack on it. */
int marengo_legal_actions_at(const MarengoGame *game, int square,
                             MarengoAction actions[MARENGO_MAX_ACTIONS]);

/* NULL if the action can be pushed, or else the reason, such as "that unit is offline". An attack
 * that would fail can be pushed. */
const char *marengo_refusal(const MarengoGame *game, MarengoAction action);

/* Plays one step and returns NULL, or changes nothing and returns the reason. */
const char *marengo_push(MarengoGame *game, MarengoAction action);

/* Takes back the last step and returns it; MARENGO_NONE if there is none. */
MarengoAction marengo_pop(MarengoGame *game);

/* Plays a list such as "6G7H,3G2F x9J", all of it or none. A move of the other side implies the
 * `pass` before it, which becomes a step too. */
bool marengo_play(MarengoGame *game, const char *actions, MarengoError *error);

/* Stores the first `capacity` steps, and returns how many the game has. */
int64_t marengo_steps(const MarengoGame *game, MarengoAction *steps, size_t capacity);

/* The KFEN strings of the current position and of the first. */
char *marengo_kfen(const MarengoGame *game);
char *marengo_first_kfen(const MarengoGame *game);

/* The current position as an SVG picture. */
char *marengo_svg(const MarengoGame *game);

/* An arrow, or a ring where the two squares are one. */
typedef struct {
    int from, to;
    const char *color; /* a name such as "red", or "#rrggbb"; NULL for green */
} MarengoMark;

char *marengo_svg_marked(const MarengoGame *game, const MarengoMark *marks, size_t count,
                         MarengoError *error);

/* The number of sequences of `depth` legal actions, for 0 to 64. It ignores the turn limit. */
bool marengo_perft(const MarengoGame *game, int depth, uint64_t *count, MarengoError *error);

/* ---- The current position ---- */

typedef enum { MARENGO_NORTH, MARENGO_SOUTH } MarengoSide;

typedef struct {
    uint64_t key;          /* a hash of all that decides how play goes on, but not `turn` */
    int64_t turn;          /* from 1; each side's turn counts */
    const char *condition; /* "ongoing", or how the game ended, such as "arsenal_destruction" */
    int side;              /* to move */
    int moves_made;        /* this turn */
    int must_retreat;      /* the square of a unit that owes a retreat, or MARENGO_NONE */
    int winner;            /* a side, or MARENGO_NONE */
    bool battle, attack_spent, over;
} MarengoState;

bool marengo_state(const MarengoGame *game, MarengoState *state);

typedef enum {
    MARENGO_PLAIN,
    MARENGO_MOUNTAIN,
    MARENGO_MOUNTAIN_PASS,
    MARENGO_FORTRESS,
    MARENGO_NORTH_ARSENAL,
    MARENGO_SOUTH_ARSENAL
} MarengoTerrain;

int marengo_terrain(const MarengoGame *game, int square);

typedef enum {
    MARENGO_INFANTRY,
    MARENGO_CAVALRY,
    MARENGO_CANNON,
    MARENGO_SWIFT_CANNON,
    MARENGO_RELAY,
    MARENGO_SWIFT_RELAY
} MarengoUnitKind;

typedef struct {
    int square, side, kind;
    char letter; /* as in KFEN */
    bool online, moved;
} MarengoUnit;

/* False also for an empty square. */
bool marengo_unit_at(const MarengoGame *game, int square, MarengoUnit *unit);

/* Both of these list row by row, and return how many there are. */
int marengo_units(const MarengoGame *game, MarengoUnit units[MARENGO_MAX_UNITS]);
int marengo_lit_squares(const MarengoGame *game, int side, int squares[MARENGO_SQUARES]);

typedef struct {
    int square, value;
} MarengoShare;

typedef struct {
    const char *outcome; /* "fail", "retreat" or "capture" */
    int attack, defense;
    int terrain; /* the part of the defense that is no unit's share */
    int attacker_count, defender_count;
    MarengoShare attackers[MARENGO_MAX_UNITS / 2], defenders[MARENGO_MAX_UNITS / 2];
} MarengoCombat;

/* An attack, as things stand, on the unit of either side on a square. False if there is none. */
bool marengo_combat(const MarengoGame *game, int square, MarengoCombat *combat);

/* What an action does. Units of both sides are named by where they stand after it. */
typedef struct {
    const char *outcome; /* "move", "arsenal", "pass", or that of a combat */
    MarengoAction action;
    int side;
    int removed; /* a unit that is captured or cannot retreat, or MARENGO_NONE */
    int offline_count, online_count;
    int went_offline[MARENGO_MAX_UNITS], came_online[MARENGO_MAX_UNITS];
} MarengoEffect;

/* For a move, an attack or a pass: one that can be pushed now, and the game's last step. */
bool marengo_preview(const MarengoGame *game, MarengoAction action, MarengoEffect *effect);
bool marengo_last_effect(const MarengoGame *game, MarengoEffect *effect);

/* ---- Arrays ----
 *
 * Planes and indices show the board as one side sees it: North as it is, and South turned round, so
 * that its square s is 499 - s. docs/python.md says what each plane holds. */

/* An action's index is cell * 500 + square. The 25 cells are the 5 by 5 squares around the unit
 * that moves, row by row; the centre, 12, stands for an attack on the square. The last is `pass`.
 */
enum { MARENGO_PLANES = 28, MARENGO_INDICES = 12501 };

/* Such as "own_infantry"; NULL past the last. */
const char *marengo_plane_name(int plane);

/* Fills MARENGO_PLANES * MARENGO_SQUARES bytes. */
bool marengo_planes(const MarengoGame *game, int side, uint8_t *planes);

/* 1 at the mover's index of each legal action, and 0 elsewhere. */
bool marengo_mask(const MarengoGame *game, uint8_t mask[MARENGO_INDICES]);

/* MARENGO_NONE for a move of more than two squares or off the board, and for a step that is never
 * listed. */
int marengo_index_of_action(MarengoAction action, int side);
MarengoAction marengo_action_of_index(int index, int side);

/* With east and west exchanged. The game is a new one, with its history mirrored too. */
int marengo_mirror_index(int index);
MarengoAction marengo_mirror_action(MarengoAction action);
MarengoGame *marengo_mirror_game(const MarengoGame *game);

/* ---- Batches ---- */

/* Games that are stepped together. One that ends begins again at once, from a random start. */
typedef struct MarengoBatch MarengoBatch;

enum { MARENGO_MAX_BATCH = 1 << 20 };

typedef enum {
    MARENGO_ONGOING,
    MARENGO_UNIT_ELIMINATION,
    MARENGO_ARSENAL_DESTRUCTION,
    MARENGO_NETWORK_COLLAPSE,
    MARENGO_MUTUAL_DEFEAT = 5,
    MARENGO_TURN_LIMIT
} MarengoEnding;

/* The caller's arrays, with an entry for each game. One that is NULL is not filled. */
typedef struct {
    uint8_t *planes, *masks; /* of the position that is now to be played, as its mover sees it */
    float *rewards;          /* 1 if the side that acted has won, -1 if it has lost, or else 0 */
    uint8_t *endings;        /* a MarengoEnding */
    uint8_t *sides;          /* to move now */
} MarengoArrays;

/* A game is a draw `max_turns` turns after its start, unless that is 0, or at its start's own turn
 * limit. The same seed and actions give the same games. */
MarengoBatch *marengo_batch_new(size_t size, int64_t max_turns, uint64_t seed, MarengoError *error);
void marengo_batch_free(MarengoBatch *batch);

/* Copies the game's current position, with its rules. */
bool marengo_batch_add_start(MarengoBatch *batch, const MarengoGame *game, MarengoError *error);

/* Begins every game anew. The calls below need it to have been done once. */
bool marengo_batch_reset(MarengoBatch *batch, const MarengoArrays *out, MarengoError *error);

/* Plays one action in each game, by its index. If any is illegal, nothing changes. */
bool marengo_batch_step(MarengoBatch *batch, const int64_t *indices, const MarengoArrays *out,
                        MarengoError *error);

/* Draws the index of a legal action for each game. */
bool marengo_batch_random(MarengoBatch *batch, int64_t *indices);

/* A new game at one game's position. */
MarengoGame *marengo_batch_game(const MarengoBatch *batch, size_t index);

/* ---- The net ---- */

/* The engine's evaluation, without its search. Scoring changes it, as far as threads go. */
typedef struct MarengoNet MarengoNet;

/* NULL is the path of the one that the engine comes with. */
MarengoNet *marengo_net_open(const char *path, MarengoError *error);
void marengo_net_free(MarengoNet *net);

/* A score is the mover's, with 100 for an infantry, as the engine's `eval` gives it. That of a game
 * which is over is MARENGO_WON, its negative, or 0. */
enum { MARENGO_WON = 30000 };

bool marengo_net_score_games(MarengoNet *net, const MarengoGame *const *games, size_t count,
                             int32_t *scores);
bool marengo_net_score_batch(MarengoNet *net, const MarengoBatch *batch, int32_t *scores);

/* ---- Game records ---- */

/* A game with its tags and result. It also keeps the comments and variations of a PGN game. */
typedef struct MarengoRecord MarengoRecord;

/* Reads PGN, KFEN documents and strings, match results, and lists of positions or actions. */
typedef struct MarengoReader MarengoReader;

/* The rules are for games that name none, and as in marengo_game_new. The bytes are copied. */
MarengoReader *marengo_reader_open(const char *path, const char *rules, const char *house_rules,
                                   MarengoError *error);
MarengoReader *marengo_reader_of_bytes(const void *bytes, size_t length, const char *rules,
                                       const char *house_rules, MarengoError *error);
void marengo_reader_free(MarengoReader *reader);

typedef enum {
    MARENGO_READ_GAME,
    MARENGO_READ_BAD_GAME, /* the next one can still be read */
    MARENGO_READ_END,
    MARENGO_READ_FAILED
} MarengoReadStatus;

/* Sets `*record`, which is yours to free, to the next game or else to NULL. */
MarengoReadStatus marengo_reader_next(MarengoReader *reader, MarengoRecord **record,
                                      MarengoError *error);

MarengoRecord *marengo_record_new(const MarengoGame *game, MarengoError *error);
void marengo_record_free(MarengoRecord *record);

/* A new game at the end of the main line. A result that the board does not show is its last step:
 * a surrender or an agreed draw. */
MarengoGame *marengo_record_game(const MarengoRecord *record);

/* The name of each tag from 0, then NULL; and a tag's value, or NULL. The result is the tag
 * "Result". The strings last until a tag is set or the record is freed. */
const char *marengo_record_tag_name(const MarengoRecord *record, size_t index);
const char *marengo_record_tag(const MarengoRecord *record, const char *name);

/* Refuses a tag that decides how the game replays, and a "Result" that contradicts the board. */
bool marengo_record_set_tag(MarengoRecord *record, const char *name, const char *value,
                            MarengoError *error);

typedef enum {
    MARENGO_ITEM_TURN,
    MARENGO_ITEM_COMMENT,
    MARENGO_ITEM_GLYPH,
    MARENGO_ITEM_OPEN, /* a variation, instead of the last turn before it */
    MARENGO_ITEM_CLOSE
} MarengoItemKind;

typedef enum { MARENGO_SCORE_NONE, MARENGO_SCORE_CENTI, MARENGO_SCORE_MATE } MarengoScoreKind;

enum { MARENGO_TURN_ACTIONS = 6 };

/* A piece of a record's movetext. The fields from `milliseconds` on are a turn's. */
typedef struct {
    const char *comment;
    int kind, glyph;
    int64_t milliseconds; /* MARENGO_NONE if unknown */
    int score_kind;
    int score; /* the mover's: hundredths of an infantry, or turns to a win, negative for a loss */
    int depth; /* of the score; 0 if unknown */
    int action_count;
    MarengoAction actions[MARENGO_TURN_ACTIONS];
} MarengoItem;

/* Stores the first `capacity` items, in PGN's order, and returns how many the record has. The
 * comments last until the items are set or the record is freed. */
int64_t marengo_record_items(const MarengoRecord *record, MarengoItem *items, size_t capacity);

/* Replaces them, all or none; every line must be legal. A result that the board shows follows the
 * new main line, and one that was only declared stays. */
bool marengo_record_set_items(MarengoRecord *record, const MarengoItem *items, size_t count,
                              MarengoError *error);

/* `format` is "pgn", "kfen" (the JSON document), "moves" or "position". */
char *marengo_record_text(const MarengoRecord *record, const char *format, MarengoError *error);

/* Replaces a file, all at once or not at all, in the format of its extension, or else as PGN. It
 * refuses if the file holds games, turns, tags, comments, variations or anything else that would be
 * lost. A MarengoWriter can overwrite those. */
bool marengo_record_save(const MarengoRecord *record, const char *path, MarengoError *error);

/* The same for any number of games. The file is untouched until the writer is committed. */
typedef struct MarengoWriter MarengoWriter;

typedef enum { MARENGO_SAVE_DONE, MARENGO_SAVE_REFUSED, MARENGO_SAVE_FAILED } MarengoSaveStatus;

MarengoWriter *marengo_writer_open(const char *path, MarengoError *error);
bool marengo_writer_add(MarengoWriter *writer, const MarengoRecord *record, MarengoError *error);
MarengoSaveStatus marengo_writer_commit(MarengoWriter *writer, bool overwrite, MarengoError *error);
void marengo_writer_free(MarengoWriter *writer);

#ifdef __cplusplus
}
#endif

#endif
