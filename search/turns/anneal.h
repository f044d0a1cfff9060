/* Improves a turn by changing one move at a time, and at first also keeping small losses. */
#pragma once

#include "search/turns/mutate.h"
#include "search/turns/score_turn.h"

/* What one thread needs to propose turns. */
typedef struct {
    TurnScorer scorer;
    Mutator mutator;
} Proposer;

static inline bool proposer_is_stopped(const Proposer *proposer) {
    return budget_is_spent(&proposer->scorer.budget);
}

typedef struct {
    int ply;
    int steps;
    int enough;           /* a merit at which to stop */
    bool against_killers; /* scores each turn against the replies that have refuted others */
    const Plan *avoided;  /* turns that the result should not resemble */
    int avoided_count;
} Annealing;

/* The turn of most merit that is met on the way from `start`. */
Candidate anneal(Proposer *proposer, const MovePool *pool, Candidate start, Annealing annealing)
    PER_PATH(anneal);
