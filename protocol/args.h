/* Takes a command's arguments off the rest of its line, one at a time. `what` names the argument
 * in the error. */
#pragma once

#include "src/base/error.h"

#include <stdint.h>

/* False when no word is left. */
bool args_next(Span *rest, Span *word);

bool args_left(Span rest);

/* Takes the next word only if it is this keyword, in any case. */
bool args_accept(Span *rest, const char *keyword);

/* Splits at the first word that is the keyword, into what comes before and what is left in `rest`.
 * False if there is none: then all comes before. */
bool args_split_at(Span *rest, const char *keyword, Span *before);

/* The index of the next word among the choices, which spaces part; or else -1. */
int args_choice(Span *rest, const char *what, const char *choices, Error *error);

bool args_number(Span *rest, const char *what, int64_t low, int64_t high, int64_t *value,
                 Error *error);

/* All that is left, trimmed. */
Span args_take_all(Span *rest);

/* "Invalid value: <value> (<reason>)". Returns false. */
bool args_refuse(Error *error, Span value, const char *reason);
