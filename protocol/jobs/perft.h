/* The two ways of printing perft. Both are false, after the lines that were complete, if `stop`
 * cut them short. `stop` may be NULL. */
#pragma once

#include "protocol/output/writer.h"
#include "src/game/kernel.h"

/* The count for each depth up to `depth`. */
bool perft_print_by_depth(Writer *writer, const GameKernel *kernel, const Position *position,
                          int depth, const atomic_bool *stop);

/* The count after each legal action, and their sum. */
bool perft_print_by_action(Writer *writer, const GameKernel *kernel, const Position *position,
                           int depth, const atomic_bool *stop);
