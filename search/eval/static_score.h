/* What the net and the solver make of a position without a search. */
#pragma once

#include "search/eval/evaluate.h"

/* For the mover, in the net's own unit. */
typedef struct {
    int stand_pat;
    Gain gain; /* of its best proven kill */
    bool wins; /* it can win at once; the scores do not show that */
} StaticScore;

static inline int static_score_total(StaticScore score) {
    return score.stand_pat + score.gain.score;
}

/* The game must not be over. */
StaticScore static_score_of(Evaluator *evaluator, const Position *position)
    PER_PATH(static_score_of);
