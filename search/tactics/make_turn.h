/* Plays plans, as far as they are legal. */
#pragma once

#include "src/game/action.h"
#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

/* Plays the rest of the turn into `after`, and rewrites the plan to what was played. A move that
 * has to wait for another is put after it; one that cannot be made, and an attack that would fail,
 * are dropped; an owed retreat that the plan lacks is added. */
void make_turn(const Position *position, Plan *plan, Position *after) PER_PATH(make_turn);

/* Adds a move to a turn that has led from `start` to `position`: last if it can, or else at the
 * latest point where it and all the others are legal. False if there is none. */
bool make_turn_extend(const Position *start, const Position *position, Move move, Position *after)
    PER_PATH(make_turn_extend);

/* Like make_turn, and spells the turn out as actions. */
Turn make_turn_actions(const Position *position, Plan plan, Position *after)
    PER_PATH(make_turn_actions);
