/* The words and small objects that a document's reader and writer share. */
#pragma once

#include "src/base/json.h"
#include "src/game/square.h"

/* Marengo's own key, for what pykrieg's cannot hold, and the version of its contents. */
#define OWN_KEY "marengo"
enum { OWN_VERSION = 1 };

typedef enum { ATTACK_FAIL, ATTACK_RETREAT, ATTACK_CAPTURE } AttackOutcome;

/* Lists of words that end in NULL, in the order of Side, TurnState.battle, UnitKind, AttackOutcome
 * and GameResult. */
extern const char *const DOCUMENT_SIDES[];
extern const char *const DOCUMENT_PHASES[];
extern const char *const DOCUMENT_UNITS[];
extern const char *const DOCUMENT_OUTCOMES[];
extern const char *const DOCUMENT_RESULTS[];

/* The value of a key, or NULL if it is null, missing, or `object` is no object. */
json_t *document_member(const json_t *object, const char *key);

/* The readers take any value, and NULL. */

/* The index of the word, in any case, or -1. */
int document_read_word(const json_t *value, const char *const words[]);

/* Takes 3, 3.0 and "3" alike. False, with `number` untouched, for anything else or out of range. */
bool document_read_integer(const json_t *value, int64_t low, int64_t high, int64_t *number);

/* NO_SQUARE for anything but a {row, col} on the board. */
Square document_read_square(const json_t *value);

json_t *document_write_square(Square square);

typedef struct {
    char text[sizeof "2026-01-31T00:00:00.000000Z"];
} DocumentDate;

/* The day with which a date starts, with this separator; or "". The date may be NULL. */
DocumentDate document_day(const char *date, char separator);
