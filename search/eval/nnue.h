/* Runs the value net. Each unit's first layer adds up its traits and its neighbours, and feeds a
 * second. Those are pooled over each army, and with the armies' traits they feed the head. */
#pragma once

#include "search/eval/net.h"

/* What the neighbours of one army's units add to their first layer. */
typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t sums[MAX_UNITS][UNIT_INPUTS];
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t look[MAX_UNITS];
    UnitSet present;
} ArmyAccumulator;

/* It stands for the position that was last evaluated with it. The next mostly differs in two or
 * three units, and only those are worked on. All zeros is an empty board. */
typedef struct {
    ArmyAccumulator armies[ROLES];
} Accumulator;

typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t units[ROLES][MAX_UNITS][UNIT_OUTPUTS];
    int16_t head[HEAD];
} Activations;

/* The mover's score if it can destroy nothing. It does not depend on what the accumulator held. */
int nnue_evaluate(const ValueNet *net, const Features *features, Accumulator *accumulator,
                  Activations *activations) PER_PATH(nnue_evaluate);

/* What it adds to that score that the mover can destroy one of the waiter's units. At least 1. */
int nnue_prize(const ValueNet *net, const Features *features, const Activations *activations,
               int victim) PER_PATH(nnue_prize);
