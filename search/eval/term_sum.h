/* Adds up one army's weights. */
#pragma once

#include "search/eval/net.h"
#include "src/base/integer.h"
#include "src/game/unit.h"
#include "src/simd/lanes.h"

_Static_assert((int)TERM_SIZE == (int)LOOKUP_SIZE, "a term is looked up as one table");

typedef struct {
    const int16_t (*weights)[TERM_SIZE];
    const Summary (*inputs)[TERM_SIZE];
    uint8_t (*counts)[TERM_SIZE]; /* NULL unless tracing */
    int sum;
    Summary summary; /* what the terms that are not in lanes tell the neural net */
} TermSum;

/* Indices beyond either end of a term count as that end. */
LANES_INLINE void term_sum_add(TermSum *tally, Term term, int index) {
    index = int_clamp(index, 0, TERM_SIZE - 1);
    tally->sum += tally->weights[term][index];
    summary_add(&tally->summary, &tally->inputs[term][index]);
    if (tally->counts)
        tally->counts[term][index]++;
}

/* The same for each of some units, with an index in each lane. */
LANES_INLINE void term_sum_units(TermSum *tally, Term term, Lanes indices, UnitSet units) {
    enum { BIAS = 128 };
    uint8_t biased[TERM_SIZE];
    for (int index = 0; index < TERM_SIZE; index++)
        biased[index] = (uint8_t)(tally->weights[term][index] + BIAS);
    indices = lanes_min(lanes_max(indices, lanes_splat(0)), lanes_splat(TERM_SIZE - 1));
    tally->sum += lanes_sum(lanes_and(lanes_lookup(biased, indices), lanes_from_bits(units))) -
                  BIAS * bits_count(units);
    if (tally->counts) {
        uint8_t bytes[LANES];
        lanes_store(bytes, indices);
        FOR_EACH_BIT (unit, units)
            tally->counts[term][bytes[unit]]++;
    }
}
