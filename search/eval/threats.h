/* An estimate of the strongest attack that each unit of an army could face in the enemy's next
 * turn. It hands out the cells of every unit's star to the attackers greedily, for all units at
 * once, and takes it that an attacker stays online wherever it goes. */
#pragma once

#include "search/eval/terrain_cache.h"
#include "src/simd/lanes.h"
#include "src/simd/path.h"

/* A lane for each of the defender's units. */
typedef struct {
    Lanes attack;
    Lanes moves;          /* that the attack takes */
    Lanes defense;        /* less the support that the attackers get in front of */
    Lanes secure_defense; /* the same, once the lines that can be cut have been */
    Lanes looming;        /* the fire of all who could be in range within two moves each */
    Lanes nearest;        /* the distance to an enemy fighter: an online one, if there is any */
    Lanes neighbours;     /* the directions in which a friend is adjacent */
} Threats;

/* `secure` is the defender's units that stay online whatever is cut. */
void threats_estimate(const Position *position, Side defender, const UnitTerrain *terrain,
                      UnitSet secure, Threats *threats) PER_PATH(threats_estimate);
