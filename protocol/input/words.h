/* Takes a command's arguments off the rest of its line, one at a time. `what` names the argument
 * in the error. */
#pragma once

#include "src/base/error.h"

#include <stdint.h>

/* False when no word is left. */
bool words_next(Span *rest, Span *word);

bool words_left(Span rest);

/* Takes the next word only if it is this keyword, in any case. */
bool words_accept(Span *rest, const char *keyword);

/* Splits at the first word that is the keyword, into what comes before and what is left in `rest`.
 * False if there is none: then all comes before. */
bool words_split(Span *rest, const char *keyword, Span *before);

/* One of the choices, which end with NULL. */
bool words_choice(Span *rest, const char *what, const char *const *choices, int *index,
                  Error *error);

bool words_number(Span *rest, const char *what, int64_t low, int64_t high, int64_t *value,
                  Error *error);

/* All that is left, trimmed. */
Span words_take_all(Span *rest);

/* Without the quotation marks, if a pair of them surrounds the text. */
Span words_unquote(Span text);

/* "Invalid value: <value> (<reason>)". Returns false. */
bool words_refuse(Error *error, Span value, const char *reason);
