/* The neural net, which corrects the sum of the terms. Each unit has neurons that add up its traits
 * and its neighbours. Their outputs are summed over each army, and those sums and the terms feed a
 * summary, and both feed the score. Every neuron is rectified. */
#pragma once

#include "search/eval/inputs.h"

#include <stdalign.h>

enum {
    UNIT_NEURONS = 32,
    SUMMARY_NEURONS = 16,
    NEURON_ONE = 256,                     /* a unit's or the summary's 1.0 */
    NEURON_LIMIT = INT16_MAX / MAX_UNITS, /* so that an army's sum fits */
    MIXING_ONE = 2048,                    /* the 1.0 of `mixing` */
    ARMY_WEIGHT_LIMIT = 1023, /* of `mixing` and `army_output`, so that no sum overflows */
    OUTPUT_ONE = 16           /* an output weight of one point of score */
};

typedef struct {
    alignas(64) int16_t at[UNIT_NEURONS];
} Neurons;

typedef struct {
    alignas(32) int16_t at[SUMMARY_NEURONS];
} Summary;

typedef enum { RELATION_FRIEND, RELATION_FOE, RELATIONS } Relation;

typedef struct {
    Neurons traits[ROLES][TRAITS][TRAIT_SIZE];
    Neurons neighbours[RELATIONS][LOOKS][OFFSET_SHAPES];
    Neurons mixing[SUMMARY_NEURONS][ROLES];
    Neurons army_output[ROLES];
    Summary terms[ROLES][FIRST_TERM_IN_LANES][TERM_SIZE];
    Summary summary_output;
} Net;

/* One army's part of the Surroundings. */
typedef struct {
    Neurons sums[MAX_UNITS];
    int8_t row[MAX_UNITS], column[MAX_UNITS];
    uint8_t look[MAX_UNITS];
    UnitSet present;
} Neighbourhood;

/* What each unit's neighbours add to its neurons, in the position that was last evaluated. The next
 * mostly differs in two or three units, and only those are worked on. All zeros is an empty board.
 */
typedef struct {
    Neighbourhood armies[SIDES];
} Surroundings;

static inline void summary_add(Summary *sum, const Summary *more) {
    /* Written as a loop, it is unrolled into sixteen scalars before the vectoriser sees it. */
    typedef uint16_t Whole __attribute__((vector_size(sizeof(Summary)), may_alias));
    *(Whole *)sum += *(const Whole *)more;
}
