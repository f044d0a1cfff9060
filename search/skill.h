/* How the levels below the top are held back. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t nodes;      /* the most for a turn */
    int blunder_percent; /* of turns in which it overlooks what the enemy can destroy */
} Skill;

/* For a level below MAX_LEVEL. */
Skill skill_of_level(int level);
