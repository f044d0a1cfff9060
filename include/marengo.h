/* libmarengo: the rules of Guy Debord's A Game of War, its notation, game records and perft.
 * Build with `pkg-config --cflags --libs marengo`.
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

/* Such as "0.1.0". */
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

/* `format` is "pgn", "kfen" (the JSON document), "moves" or "position". */
char *marengo_record_text(const MarengoRecord *record, const char *format, MarengoError *error);

/* Replaces a file, all at once or not at all, in the format of its extension, or else as PGN. */
bool marengo_record_save(const MarengoRecord *record, const char *path, MarengoError *error);

#ifdef __cplusplus
}
#endif

#endif
