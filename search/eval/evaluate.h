/* The static evaluation. */
#pragma once

#include "search/eval/distances.h"
#include "search/eval/terrain_cache.h"
#include "search/eval/weights.h"
#include "src/simd/path.h"

/* One thread's. It starts as `{.weights = ..., .distances = ...}`, and keeps those weights. */
typedef struct {
    Surroundings surroundings;
    TerrainCache terrain_cache;
    const Weights *weights;
    const Distances *distances; /* up to date for the root */
} Evaluator;

/* What an evaluation was made of. */
typedef struct {
    uint8_t count[ROLES][TERMS][TERM_SIZE]; /* uses of each weight; the waiter's count against */
    Features features;
    int correction; /* by the neural net */
} Trace;

/* What the mover can destroy is left out of the score: the solver knows that better. */
typedef struct {
    int calm;       /* the mover's score if it can destroy nothing */
    UnitSet doomed; /* the waiter's units that seem lost */
    UnitSet shaky;  /* those and the others that are worth asking the solver about */
    bool mortal;    /* the waiter may be about to lose the game */
} Evaluation;

Evaluation evaluate(Evaluator *evaluator, const Position *position) PER_PATH(evaluate);

/* The same, and adds to the count of each weight that it uses. */
Evaluation evaluate_traced(Evaluator *evaluator, const Position *position, Trace *trace)
    PER_PATH(evaluate_traced);

/* What it is worth to the mover to be able to destroy a unit of this kind. */
static inline int evaluate_prize(const Weights *weights, UnitKind kind) {
    return -weights->value[ROLE_WAITER][TERM_PRIZE][kind];
}
