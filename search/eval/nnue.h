/* Runs the value net. Each unit's first layer adds up its traits and its neighbours, and feeds a
 * second. Those are pooled over each army, and with the armies' traits they feed the head. */
#pragma once

#include "search/eval/net.h"

/* What the neighbours of one army's units add to their first layer. */
typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t sums[MAX_UNITS][UNIT_NEURONS];
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t guise[MAX_UNITS];
    UnitSet present;
} ArmyAccumulator;

/* It stands for the position that was last evaluated with it. The next mostly differs in two or
 * three units, and only those are worked on. All zeros is an empty board. */
typedef struct {
    ArmyAccumulator armies[ROLES];
} Accumulator;

typedef struct {
    alignas(NEURON_ALIGNMENT) int16_t units[ROLES][MAX_UNITS][UNIT_OUTPUTS];
    int16_t pooled[POOLED];
    int16_t head[HEAD_NEURONS];
} Activations;

/* The mover's score if it can destroy nothing. It does not depend on what the accumulator held. */
int nnue_evaluate(const Weights *net, const Features *features, Accumulator *accumulator,
                  Activations *activations) PER_PATH(nnue_evaluate);

/* What it adds to that score that the mover can destroy one of the waiter's units. At least 1. */
int nnue_prize(const Weights *net, const Features *features, const Activations *activations,
               int victim) PER_PATH(nnue_prize);

/* A delay is in 64ths of a turn. The net learns the mean of exp(-turns / PATIENCE), and gives the
 * turns that this stands for; so a siege that may never end still has a finite delay. */
enum { DELAY_PER_TURN = 64, PATIENCE = 20 };

/* How long the waiter will take to destroy something, if it presses. */
int nnue_delay(const Weights *net, const Activations *activations) PER_PATH(nnue_delay);
