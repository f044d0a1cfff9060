/* Counts sequences of legal actions. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

#include <stdatomic.h>

enum { MAX_PERFT_DEPTH = 64 };

/* The number of sequences of `depth` actions, from 0 to MAX_PERFT_DEPTH. It returns early, with a
 * count that means nothing, once `stop` is set; `stop` may be NULL. */
uint64_t perft_count(const Position *position, int depth, const atomic_bool *stop)
    PER_PATH(perft_count);
