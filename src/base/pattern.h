/* Regular expressions (PCRE2) over bytes. Any thread may match any pattern. */
#pragma once

#include "src/base/span.h"

/* Declare it as `static Pattern name = {.source = "^(\\d+)$"};`. It is compiled at its first use,
 * and kept. `$` is the very end of the subject; start with (?i) to ignore case. */
typedef struct {
    const char *source;
    void *_Atomic code;
    void *_Atomic spare; /* room for a match, while no thread is using it */
} Pattern;

enum { MATCH_GROUPS = 16 };

/* Group 0 is all that matched. A group that took no part is {NULL, 0}. */
typedef struct {
    Span groups[MATCH_GROUPS];
} Match;

/* Finds the first match in the subject. `match` may be NULL. */
bool pattern_match(Pattern *pattern, Span subject, Match *match);

/* Finds the first match, and takes all up to its end off `rest`. `match` is required. */
bool pattern_take(Pattern *pattern, Span *rest, Match *match);
