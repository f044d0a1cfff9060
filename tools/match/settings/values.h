/* The values of flags, and lists of key=value words. */
#pragma once

#include "src/base/flags.h"

#include <stdbool.h>

/* A flag or key of fastchess or cutechess that has no counterpart here. */
typedef struct {
    bool known;
    const char *advice; /* what to write instead; NULL if it only asks for what happens anyway */
} ForeignFlag;

/* `flag` has no dash. `word` is one that follows it, or "" for the flag alone. */
ForeignFlag foreign_flag_find(const char *flag, const char *word);

/* A run of words from the command line. */
typedef struct {
    const char *const *items;
    int count;
} Arguments;

ValueReader value_text;         /* const char *, which is not copied and not empty */
ValueReader value_switch;       /* bool */
ValueReader value_count;        /* int, from 0 */
ValueReader value_positive;     /* int, from 1 */
ValueReader value_large;        /* int64_t, from 1 */
ValueReader value_unsigned;     /* uint64_t */
ValueReader value_real;         /* double */
ValueReader value_seconds;      /* int64_t, in milliseconds, from 1 */
ValueReader value_milliseconds; /* int64_t, from 0 */

/* A decimal number of seconds, of at most a year, as whole milliseconds. */
bool value_parse_seconds(Span text, int64_t *milliseconds);

/* A key and where its value goes. A list of them ends with {0}. */
typedef struct {
    const char *key;
    ValueReader *read;
    void *target;
    bool required;
} Field;

/* A word of the command line for a message. The value of an env. key is left out. */
Quote word_quote(const char *word);

/* `flag` has no dash. Other runners' words are passed over or explained. */
bool fields_read_word(const char *flag, const Field *fields, const char *word, Error *error);

bool fields_check_required(const Field *fields, Arguments words, Error *error);
