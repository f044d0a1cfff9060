/* The search for a turn that wins at once: by the last arsenal, the last troop, or the collapse of
 * the enemy's network. */
#pragma once

#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

/* What it finds has been played out, and `plan` then has the rest of the turn. `effort` is as for
 * the solver. It takes the moves that it tries off `*budget`, and gives up when that is spent. Most
 * positions are ruled out at once. */
bool wins_find(const Position *position, int effort, int *budget, Plan *plan) PER_PATH(wins_find);
