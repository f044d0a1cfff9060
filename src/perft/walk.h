/* Perft's walk of the tree, on one thread and one vector path. */
#pragma once

#include "src/game/position.h"
#include "src/perft/perft_table.h"

#include <stdatomic.h>

/* Stands for itself and every larger count. */
#define PERFT_OVERFLOW UINT64_MAX

/* All but the position may be zero. */
typedef struct {
    const Position *position;
    int depth;               /* from 0 to MAX_PERFT_DEPTH */
    int threads;             /* the caller's among them; fewer work if the system refuses some */
    const atomic_bool *stop; /* once it is set, counting ends early and its result means nothing */
    PerftTable *table;
    /* Gets each legal action's count in the order of the list, on one thread at a time, up to the
     * first that was stopped or has overflowed. Returning false ends the work as `stop` does. */
    bool (*divide)(void *context, Action action, uint64_t count);
    void *context;
} PerftParams;

static inline uint64_t perft_add(uint64_t a, uint64_t b) {
    return a > PERFT_OVERFLOW - b ? PERFT_OVERFLOW : a + b;
}

static inline bool perft_stopped(const PerftParams *params) {
    return params->stop && atomic_load_explicit(params->stop, memory_order_relaxed);
}

/* Of the parameters, it uses `stop` and `table`. */
uint64_t walk_count(const Position *position, int depth, const PerftParams *params)
    PER_PATH(walk_count);

uint64_t walk_playing_leaves(const Position *position, int depth) PER_PATH(walk_playing_leaves);
