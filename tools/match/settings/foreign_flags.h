/* The flags and keys of fastchess and cutechess that have no counterpart here. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool known;
    const char *advice; /* what to write instead; NULL if it only asks for what happens anyway */
} ForeignFlag;

/* `flag` has no dash. `word` is one that follows it, or "" for the flag alone. */
ForeignFlag foreign_flag_find(const char *flag, const char *word);
