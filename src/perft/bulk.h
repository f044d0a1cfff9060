/* Perft 2, where nearly all of a perft's time goes. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

/* The number of legal actions after each legal action, summed. */
uint64_t bulk_count(const Position *position) PER_PATH(bulk_count);
