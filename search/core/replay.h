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

/* Adds a move to a turn that has led from `start` to `position`: last if it can, or else at the
 * latest point where it and all the others are legal. False if there is none. */
bool replay_extend(const Position *start, const Position *position, Move move, Position *after)
    PER_PATH(replay_extend);

/* Like replay_plan, and spells the turn out as actions. */
Turn replay_as_turn(const Position *position, Plan plan, Position *after) PER_PATH(replay_as_turn);
