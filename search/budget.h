/* When a search has to end. All its threads share one Budget. */
#pragma once

#include "search/limits.h"

typedef struct {
    SearchSignals *signals;
    int depth;
    uint64_t node_limit;       /* 0 for none */
    int64_t usual_us, most_us; /* for this turn; negative for no limit */
    int64_t created_us;
    _Atomic int64_t started_us; /* moves on while the search ponders */
    _Atomic uint64_t nodes;
    atomic_bool spent;
} Budget;

enum { MAX_DEPTH = 40, USUAL_DIFFICULTY = 100 };

void budget_init(Budget *budget, const SearchLimits *limits, int64_t overhead_ms,
                 SearchSignals *signals);

/* Lowers the limit on nodes. */
void budget_cap_nodes(Budget *budget, uint64_t nodes);

/* Counts nodes that have been searched, and returns how many more may be before the next call: 0
 * once the search has to stop. */
int budget_spend(Budget *budget, int nodes);

/* Whether it is worth starting on another candidate at this depth. On a clock, the time that the
 * turn gets is in proportion to its difficulty. */
bool budget_allows(Budget *budget, int depth, int difficulty);

int64_t budget_elapsed_ms(const Budget *budget);
