/* The search for moves that destroy one given unit, with the enemy's lines as they are: by massing
 * fire, stopping support, reconnecting attackers, or closing every square of retreat. */
#pragma once

#include "search/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef enum { STRIKE_FAILS, STRIKE_PUSHES, STRIKE_KILLS } StrikeResult;

/* Looks at about `effort` positions at most. What it finds has been played out, and `plan` then has
 * the attack and all the moves of the turn, those already made included. Unless `pushes` are
 * wanted, it does not go out of its way for a mere retreat. No retreat may be owed. */
StrikeResult strike_find(const Position *position, int target, int effort, bool pushes, Plan *plan)
    PER_PATH(strike_find);

/* The moves made so far this turn, as a plan. */
static inline Plan strike_moves_so_far(const Position *position, Square target) {
    Plan plan = {.target = target, .count = position->turn.move_count};
    memcpy(plan.moves, position->turn.moves, sizeof plan.moves);
    return plan;
}
