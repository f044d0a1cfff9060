/* The static evaluation. */
#pragma once

#include "search/eval/pressure.h"
#include "search/tactics/make_turn.h"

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
    return nnue_evaluate(&evaluator->net->weights, &evaluator->features,
                         &evaluator->accumulators[position->turn.side], &evaluator->activations);
}

/* For the last position evaluated. */
static inline int evaluate_delay(const Evaluator *evaluator) {
    return nnue_delay(&evaluator->net->weights, &evaluator->activations);
}

/* The mover's pressure at some urgency. It is none if a pass would end the game. */
static inline Pressure evaluate_pressure(Evaluator *evaluator, const Position *position,
                                         int urgency) {
    Position passed;
    Plan pass = plan_empty();
    make_turn(position, &pass, &passed);
    if (!urgency || outcome_is_over(passed.outcome))
        return (Pressure){0};
    evaluate(evaluator, &passed);
    return (Pressure){urgency, evaluate_delay(evaluator),
                      army_pieces(&position->armies[passed.turn.side])};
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
        int score = nnue_prize(&evaluator->net->weights, &evaluator->features,
                               &evaluator->activations, victim);
        if (score > best.score)
            best = (Prize){score, victim};
    }
    return best;
}
