/* Counts sequences of legal actions. */
#pragma once

#include "src/perft/walk.h"

enum { MAX_PERFT_DEPTH = 64 };

uint64_t perft_run(const PerftParams *params);

/* On the caller's thread, without a table. */
uint64_t position_perft(const Position *position, int depth);

/* The same number without any short cut: every action is played, the last of a sequence too. */
uint64_t position_perft_playing_leaves(const Position *position, int depth);
