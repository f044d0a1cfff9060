/* The sums of a combat. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { RETREAT_MARGIN = 1, CAPTURE_MARGIN = 2 };

typedef struct {
    Side defender;
    int attack, defense; /* the totals */
    int terrain;         /* the part of the defense that no unit's share includes */
    /* Each unit's share, by unit number in its own army; the target's own is among the second. */
    uint8_t attack_share[MAX_UNITS], defense_share[MAX_UNITS];
} Combat;

/* An attack on the unit of either side that stands on `target`, as things stand. */
void combat_assess(const Position *position, Square target, Combat *combat) PER_PATH(combat_assess);

/* Attack minus defense for one of the defender's units. */
int combat_margin(const Position *position, Side defender, int unit) PER_PATH(combat_margin);

/* The defender's units against which an attack would not fail. */
UnitSet combat_targets(const Position *position, Side defender) PER_PATH(combat_targets);

/* The same, but looking only at the suspects. */
UnitSet combat_targets_among(const Position *position, Side defender, UnitSet suspects)
    PER_PATH(combat_targets_among);

/* A lower bound on defense minus attack for each of the defender's units. It holds wherever the
 * attacker's units might block a line, so one that moves lowers it by offsets_most_fire at most. */
void combat_reserves(const Position *position, Side defender, int8_t reserves[MAX_UNITS])
    PER_PATH(combat_reserves);
