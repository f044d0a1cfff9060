/* The search, with all that it remembers between turns. One thread at a time may use a Searcher. */
#pragma once

#include "search/eval/net.h"
#include "search/limits.h"
#include "src/game/position.h"

typedef struct Searcher Searcher;

/* NULL without memory for the table. The table's pages are not touched until they are needed. */
Searcher *searcher_create(size_t hash_mib);
void searcher_destroy(Searcher *searcher);

/* False, with the old table kept, if that much memory cannot be had. */
bool searcher_resize_hash(Searcher *searcher, size_t hash_mib);

/* Forgets everything, so that the next search is the same as a new Searcher's. */
void searcher_clear(Searcher *searcher);

/* Plays with another net than the shipped one, which must last while it is in use. Also clears. */
void searcher_set_net(Searcher *searcher, const Net *net);

/* Searches a position whose game is not over, and returns the last report of the best line. The
 * listener hears of each depth, and at least once, on the calling thread. Even a search that is
 * stopped before it starts gives a whole turn. It may return while `pondering` is still set, or
 * without a limit being reached: holding the answer back is up to the caller. On a clock, a
 * position in the middle of the turn that was last planned gets the rest of that plan at once. */
SearchReport searcher_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                          const SearchSettings *settings, SearchSignals *signals,
                          SearchListener listener);
