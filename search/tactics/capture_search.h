/* The search for moves that destroy one given unit, with the enemy's lines as they are: by massing
 * fire, stopping support, reconnecting attackers, or closing every square of retreat. */
#pragma once

#include "search/turns/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef enum { CAPTURE_FAILS, CAPTURE_PUSHES, CAPTURE_KILLS } CaptureResult;

typedef enum {
    GOAL_PUSH, /* a kill, or failing that a retreat */
    GOAL_KILL, /* it reports a retreat only if it comes upon one */
    GOAL_WIN   /* only a kill that ends the game */
} CaptureGoal;

/* Looks at about `effort` positions at most. What it finds has been played out, and `plan` then has
 * the attack and all the moves of the turn, those already made included. No retreat may be owed. It
 * may put its moves before those that led from `start` to `position`. */
CaptureResult capture_search(const Position *start, const Position *position, int target,
                             int effort, CaptureGoal goal, Plan *plan) PER_PATH(capture_search);

/* The units that may move now, or might have at the start. */
static inline UnitSet capture_able_units(const Position *start, const Position *position) {
    Side side = start->turn.side;
    UnitSet active = army_active(&start->armies[side]) | army_active(&position->armies[side]);
    return position->turn.battle ? 0 : active & ~position->moved;
}

/* The moves made so far this turn, as a plan. */
static inline Plan capture_moves_so_far(const Position *position, Square target) {
    Plan plan = {.target = target, .count = (uint8_t)position->turn.move_count};
    memcpy(plan.moves, position->turn.moves, sizeof plan.moves);
    return plan;
}
