/* How the levels below the top are held back. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t nodes;       /* the most for a turn */
    int heedless_percent; /* of turns in which it overlooks what the enemy can destroy */
} Handicap;

/* For a level below MAX_LEVEL. */
Handicap level_handicap(int level);
