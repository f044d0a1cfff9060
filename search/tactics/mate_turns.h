/* Proposes turns for both sides of a mate search, by greedily adding the best move by mate_score.
 */
#pragma once

#include "search/tactics/mate_score.h"
#include "src/game/plan.h"

/* What one search for a forced win shares. */
typedef struct {
    int budget; /* moves that may yet be tried */
    Random random;
    ArsenalWalks walks;
} MateContext;

typedef struct {
    MateGoal goal;       /* as it stands once this turn is over */
    int noise;           /* the most that is added to a move's score at random */
    const Plan *reply;   /* if not NULL, a turn is also scored after this reply */
    const Window *taboo; /* if not NULL, for each unit, where it is not to go */
} MateStyle;

/* The mover's score for a whole turn. */
int mate_turns_score(MateContext *context, const Position *position, Plan plan,
                     const MateGoal *goal) PER_PATH(mate_turns_score);

/* Adds moves to a seed, before the attack or the raid that ends it. The first that it adds is the
 * best, and under a taboo it adds one even if that gains nothing. */
Plan mate_turns_grow(MateContext *context, const Position *position, Plan seed,
                     const MateStyle *style) PER_PATH(mate_turns_grow);
