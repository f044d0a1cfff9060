/* The moves that add to an attack on one unit, and a bound on what they can achieve together. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_APPROACHES = 96 };

/* What no move of the attacker changes about an attack on one unit. */
typedef struct {
    Square square;
    int row, column;
    Star defenders;
    Star clear, charging; /* where an attacker fires from, and where it may charge from */
    UnitSet behind;       /* the defenders with a cell before them, from which to stop support */
    int8_t defender_cells[MAX_UNITS];
    /* For each attacker: */
    Star fires[MAX_UNITS];   /* the cells from which its fire counts */
    Star charges[MAX_UNITS]; /* all cells for cavalry, and otherwise none */
    uint8_t attack[MAX_UNITS];
    UnitSet near;          /* those that have not moved, and have cells in... */
    Star reach[MAX_UNITS]; /* ...which they could go to, were their friends not there */
} Target;

/* It serves all that the mover's further moves lead to. */
void target_init(Target *target, const Position *position, int unit) PER_PATH(target_init);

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
void approaches_find(const Position *position, const Target *target, UnitSet able,
                     const Star excluded[MAX_UNITS], int wanted, bool trapping, Approaches *found)
    PER_PATH(approaches_find);
