/* Positions from self-play, each as the weights that it uses and the score that it should get. */
#pragma once

#include "search/eval/evaluate.h"

#include <math.h>
#include <stddef.h>

enum { WEIGHT_COUNT = ROLES * TERMS * TERM_SIZE, SCORE_PER_LOGIT = 700 };

typedef struct {
    uint16_t weight; /* an index into Weights.value, flattened */
    int16_t count;   /* negative for the waiter */
} Feature;

typedef struct {
    size_t first; /* of its features */
    int count;
    float target; /* the mover's expected result, from 0 to 1 */
    Features features;
} Sample;

/* `Samples samples = {0};` is an empty set. */
typedef struct {
    Sample *samples;
    Feature *features;
    size_t count, feature_count;
    size_t capacity, feature_capacity;
} Samples;

void samples_destroy(Samples *samples);

/* False when out of memory. */
bool samples_add(Samples *samples, const Trace *trace, double target);

/* The sum of the terms. */
int samples_terms_score(const Samples *samples, const Sample *sample, const Weights *weights);

static inline double expected_result(double score) {
    return 1 / (1 + exp(-score / SCORE_PER_LOGIT));
}
