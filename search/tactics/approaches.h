/* The moves that add to an attack on one unit, and a bound on what they can achieve together. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_APPROACHES = 96 };

/* A move onto the target's star. */
typedef struct {
    uint8_t unit, cell;
    int16_t priority; /* higher is tried first */
} Approach;

typedef struct {
    int margin;         /* of an attack now */
    int online_margin;  /* the same, if all the attackers in range were online */
    int bound;          /* on the margin after the moves that are left, cuts apart */
    UnitSet offline;    /* offline attackers that are in range or could get there */
    UnitSet in_the_way; /* units on a cell that a stronger one could use */
    int count;
    Approach approaches[MAX_APPROACHES]; /* the best first */
} Approaches;

/* Lists moves of the `able` units. Leaves out each unit's `excluded` cells, and lists no approaches
 * if the bound is below `wanted`. If `trapping`, it also lists moves that gain nothing but take
 * away a square to retreat to. */
void approaches_find(const Position *position, int target, UnitSet able,
                     const Star excluded[MAX_UNITS], int wanted, bool trapping, Approaches *found)
    PER_PATH(approaches_find);
