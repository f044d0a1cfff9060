/* Plays plans, as far as they are legal. */
#pragma once

#include "search/plan.h"
#include "src/game/action.h"
#include "src/game/position.h"
#include "src/simd/path.h"

/* Plays the rest of the turn into `after`, and rewrites the plan to what was played. A move that
 * has to wait for another is put after it; one that cannot be made, and an attack that would fail,
 * are dropped; an owed retreat that the plan lacks is added. */
void replay_plan(const Position *position, Plan *plan, Position *after) PER_PATH(replay_plan);

/* The same, and spells the turn out as actions. */
Turn replay_as_turn(const Position *position, Plan plan, Position *after) PER_PATH(replay_as_turn);
