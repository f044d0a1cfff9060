/* Seeded random positions, crowded enough that the rare rules come up. */
#pragma once

#include "src/base/random.h"
#include "src/game/action.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

/* One of the presets, or any mix of the switches. */
Rules scene_rules(Random *random);

/* A setup that position_init takes under these rules: random terrain, from a duel to the largest
 * armies, at a turn's start, in its middle or with a retreat owed. Some are games already over. */
void scene_setup(Random *random, Rules rules, Setup *setup);

/* One of the actions, which must not be none. Attacks and `pass` get more than their share. */
Action scene_action(Random *random, const ActionList *list);
