/* A fixed search of fixed positions. Its node count is a signature of the search's behaviour: the
 * same on every machine and vector path, whatever the options and the game in hand. */
#pragma once

#include "protocol/writer.h"
#include "search/limits.h"

/* Prints a line for each position, then the totals. It ends early, and fails, once stopped. */
bool bench_run(Writer *writer, SimdPath path, SearchSignals *signals, Error *error);
