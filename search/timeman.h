/* When a search has to end. All its threads share one TimeManager. */
#pragma once

#include "search/base/params.h"
#include "search/limits.h"

typedef struct {
    SearchSignals *signals;
    int depth;
    uint64_t node_limit;       /* 0 for none */
    uint64_t node_cap;         /* the same, but it also holds while pondering */
    int64_t usual_us, most_us; /* for this turn; negative for no limit */
    int64_t created_us;
    _Atomic int64_t started_us; /* moves on while the search ponders */
    _Atomic uint64_t nodes;
    _Atomic uint64_t pondered_nodes;
    atomic_bool spent;
} TimeManager;

enum { MAX_DEPTH = 40, USUAL_DIFFICULTY = 100 };

void timeman_init(TimeManager *timeman, const SearchLimits *limits, int64_t overhead_ms,
                  SearchSignals *signals);

/* The most nodes that the search is sure to be held to, or UINT64_MAX. */
uint64_t timeman_most_nodes(const TimeManager *timeman);

/* Counts nodes that have been searched, and returns how many more may be before the next call: 0
 * once the search has to stop. */
int timeman_spend(TimeManager *timeman, int nodes);

/* Whether it is worth starting on another candidate at this depth. On a clock, the time that the
 * turn gets is in proportion to its difficulty. */
bool timeman_allows(TimeManager *timeman, int depth, int difficulty);

int64_t timeman_elapsed_ms(const TimeManager *timeman);
