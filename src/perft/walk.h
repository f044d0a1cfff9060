/* Perft's walk of the tree, on one thread and one vector path. */
#pragma once

#include "src/perft/perft.h"

/* Of the parameters, it uses `stop` and `table`. */
uint64_t walk_count(const Position *position, int depth, const PerftParams *params)
    PER_PATH(walk_count);

uint64_t walk_playing_leaves(const Position *position, int depth) PER_PATH(walk_playing_leaves);
