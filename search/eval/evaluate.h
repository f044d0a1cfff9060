/* The static evaluation. */
#pragma once

#include "search/eval/nnue.h"

/* One thread's. It starts as all zeros but for `net` and `distances`, and keeps that net. */
typedef struct {
    Accumulator accumulators[SIDES]; /* by the side to move */
    Activations activations;         /* these two are of the last position evaluated */
    Features features;
    TerrainCache terrain;
    const Net *net;
    const Distances *distances;
} Evaluator;

/* The mover's score if it can destroy nothing, which the solver knows better. The game must not be
 * over. */
static inline int evaluate(Evaluator *evaluator, const Position *position) {
    features_extract(position, evaluator->distances, &evaluator->terrain, &evaluator->features);
    return nnue_evaluate(&evaluator->net->value, &evaluator->features,
                         &evaluator->accumulators[position->turn.side], &evaluator->activations);
}

/* What the mover of the last position evaluated gains by being able to destroy a unit. */
typedef struct {
    int score;
    int victim; /* NO_UNIT for none */
} Prize;

/* The greatest, for any of the waiter's units in `victims`. */
static inline Prize evaluate_prize(const Evaluator *evaluator, UnitSet victims) {
    Prize best = {0, NO_UNIT};
    FOR_EACH_BIT (victim, victims) {
        int score = nnue_prize(&evaluator->net->value, &evaluator->features,
                               &evaluator->activations, victim);
        if (score > best.score)
            best = (Prize){score, victim};
    }
    return best;
}
