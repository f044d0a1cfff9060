/* The static evaluation: runs the value net. Each unit's first layer adds up its traits and its
 * neighbours, and feeds a second. Those are pooled over each army, and with the armies' traits they
 * feed the head. */
#pragma once

#include "search/eval/net.h"

/* What the traits and the neighbours of one army's units add to their first layer. */
typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t sums[MAX_UNITS][UNIT_NEURONS];
    uint8_t unit_traits[UNIT_TRAITS][MAX_UNITS];
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t bucket[MAX_UNITS];
    uint8_t traits[LANES]; /* the army's */
    UnitSet present;
} ArmyAccumulator;

/* It stands for a position that was evaluated. The next mostly differs in two or three units and a
 * tenth of the traits, and only those are worked on. All zeros is an empty one. */
typedef struct {
    ArmyAccumulator armies[ROLES];
    int16_t head_sums[HEAD_NEURONS]; /* of the armies' traits */
} Accumulator;

typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t units[ROLES][MAX_UNITS][UNIT_OUTPUTS];
    int16_t pooled[POOLED];
    int16_t head[HEAD_NEURONS];
} Activations;

/* One thread's. It starts as all zeros but for `net` and `distances`, and keeps that net. */
typedef struct {
    Accumulator accumulators[SIDES][2]; /* a pair for each side to move */
    TerrainCache terrain[SIDES];        /* one for each */
    Activations activations;            /* of the last position evaluated */
    Features features;                  /* of that position too */
    const Net *net;
    const Distances *distances;
} Evaluator;

/* Only the first step of an evaluation, which leaves the activations as they were. */
static inline void evaluate_features(Evaluator *evaluator, const Position *position) {
    features_extract(position, evaluator->distances, &evaluator->terrain[position->turn.side],
                     &evaluator->features);
}

/* The mover's score if it can destroy nothing, which the solver knows better. The game must not be
 * over. */
int evaluate(Evaluator *evaluator, const Position *position) PER_PATH(evaluate);

/* What the mover gains by being able to destroy a unit. */
typedef struct {
    int score;  /* at least 1, if there is a victim */
    int victim; /* NO_UNIT for none */
} Gain;

/* The greatest, in the last position evaluated, for any of the opponent's units in `victims`. */
Gain evaluate_gain(const Evaluator *evaluator, UnitSet victims) PER_PATH(evaluate_gain);

/* The way that the opponent has left, with NEURON_ONE for a step; see routes.h. The position must
 * be the last that was evaluated. */
static inline int evaluate_way(const Evaluator *evaluator, const Position *position) {
    return routes_way(evaluator->net->weights.paces, position, &evaluator->features);
}
