/* The two ways of printing perft. Both are false, after the lines that were complete, if they were
 * stopped, the output is gone, or a count is too large. */
#pragma once

#include "protocol/writer.h"
#include "src/perft/perft.h"

/* The count for each depth up to the given one. */
bool perft_print_by_depth(Writer *writer, const PerftParams *params, Error *error);

/* The count after each legal action, and their sum. */
bool perft_print_by_action(Writer *writer, const PerftParams *params, Error *error);
