/* Where to play a game again. Most turns of a game are quiet and teach little, so self-play goes
 * back to just before the turns where the score swung. */
#pragma once

#include "src/record/training_games.h"

enum { BRANCH_TURNS = 16 };

/* Sets `branch` to a position of the game, perhaps with some units or an arsenal gone, and with no
 * turns. False if the draw gave no position to play on from. */
bool branch_choose(const PlayedGame *game, Random *random, PlayedGame *branch);
