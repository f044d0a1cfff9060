/* A whole turn, or the rest of one, as the search handles it. */
#pragma once

#include "src/base/random.h"
#include "src/game/action.h"
#include "src/game/setup.h"

#include <string.h>

/* A plan names squares and not units, so it can be tried in any position. */
typedef struct {
    Move moves[MOVES_PER_TURN];
    Square target; /* of the attack, or NO_SQUARE */
    uint8_t count;
} Plan;

static inline Plan plan_empty(void) {
    return (Plan){.target = NO_SQUARE};
}

static inline bool plan_has(const Plan *plan, Move move) {
    bool has = false;
    for (int index = 0; index < MOVES_PER_TURN; index++)
        has |= (index < plan->count) & !memcmp(&plan->moves[index], &move, sizeof move);
    return has;
}

static inline void plan_remove(Plan *plan, int index) {
    for (plan->count--; index < plan->count; index++)
        plan->moves[index] = plan->moves[index + 1];
}

/* The plan must have room. */
static inline void plan_insert(Plan *plan, int index, Move move) {
    for (int slot = plan->count++; slot > index; slot--)
        plan->moves[slot] = plan->moves[slot - 1];
    plan->moves[index] = move;
}

/* The plan with one more action of a turn. */
static inline Plan plan_with(Plan plan, Action action) {
    if (action.kind == ACTION_MOVE)
        plan_insert(&plan, plan.count, (Move){action.from, action.to});
    else
        plan.target = action.to;
    return plan;
}

static inline Plan plan_of_turn(const Turn *turn) {
    Plan plan = plan_empty();
    for (int index = 0; index < turn->count; index++)
        plan = plan_with(plan, turn->actions[index]);
    return plan;
}

/* The same for every order of the same moves. */
static inline uint64_t plan_key(const Plan *plan) {
    uint64_t key = (uint64_t)(plan->target + 1);
    for (int index = 0; index < plan->count; index++)
        key +=
            random_mix((uint64_t)plan->moves[index].from << 16 | (uint64_t)plan->moves[index].to);
    return key;
}

/* Whether two turns have the same idea: the same attack, and most of their moves in common. */
static inline bool plan_resembles(const Plan *plan, const Plan *other) {
    int common = 0;
    for (int index = 0; index < plan->count; index++)
        common += plan_has(other, plan->moves[index]);
    return plan->target == other->target && 2 * common > int_max(plan->count, other->count);
}
