/* Proposes turns for both sides of a raid, by greedily adding the best move by raid_score. */
#pragma once

#include "search/tactics/raid_score.h"
#include "src/game/plan.h"

/* What one search for a forced win shares. */
typedef struct {
    int budget; /* moves that may yet be tried */
    Random random;
    ArsenalWalks walks;
} RaidContext;

typedef struct {
    RaidGoal goal;       /* as it stands once this turn is over */
    int noise;           /* the most that is added to a move's score at random */
    const Plan *reply;   /* if not NULL, a turn is also scored after this reply */
    const Window *taboo; /* if not NULL, for each unit, where it is not to go */
} RaidStyle;

/* The mover's score for a whole turn. */
int raid_turns_score(RaidContext *context, const Position *position, Plan plan,
                     const RaidGoal *goal) PER_PATH(raid_turns_score);

/* Adds moves to a seed, before the attack or the raid that ends it. The first that it adds is the
 * best, and under a taboo it adds one even if that gains nothing. */
Plan raid_turns_grow(RaidContext *context, const Position *position, Plan seed,
                     const RaidStyle *style) PER_PATH(raid_turns_grow);
