/* Counts sequences of legal actions. */
#pragma once

#include "src/game/position.h"
#include "src/perft/perft_table.h"
#include "src/simd/path.h"

#include <stdatomic.h>

enum { MAX_PERFT_DEPTH = 64 };

/* Stands for itself and every larger count. */
#define PERFT_OVERFLOW UINT64_MAX

/* Either may be NULL. */
typedef struct {
    const atomic_bool *stop; /* once it is set, counting ends early and its result means nothing */
    PerftTable *table;
} PerftAids;

static inline uint64_t perft_add(uint64_t a, uint64_t b) {
    return a > PERFT_OVERFLOW - b ? PERFT_OVERFLOW : a + b;
}

static inline bool perft_is_stopped(const PerftAids *aids) {
    return aids && aids->stop && atomic_load_explicit(aids->stop, memory_order_relaxed);
}

/* The number of sequences of `depth` actions, from 0 to MAX_PERFT_DEPTH. `aids` may be NULL. */
uint64_t perft_count(const Position *position, int depth, const PerftAids *aids)
    PER_PATH(perft_count);

/* The same number without any short cut: every action is played, the last of a sequence too. */
uint64_t perft_playing_leaves(const Position *position, int depth) PER_PATH(perft_playing_leaves);
