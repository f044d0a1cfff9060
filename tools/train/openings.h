/* Varied first positions for self-play. */
#pragma once

#include "src/base/random.h"
#include "src/record/training_games.h"

/* Sets a game's start and rules: published or random deployments, on the usual map or a random one,
 * at times with units missing, under any of the rule sets. In a siege the side that moves second is
 * the besieged, and is mostly packed into some refuge. */
void opening_choose(Random *random, PlayedGame *game);
