/* What the game asks its engine, apart from searches. An engine need not know these queries. */
#pragma once

#include "tools/common/uci_client.h"

/* For each enemy unit that the mover could destroy this turn, a turn that does it. */
typedef struct {
    int count;
    Turn turns[MAX_UNITS];
} Captures;

/* False if the engine is busy or cannot tell. `failures` counts the queries that failed in a row.
 */
bool engine_find_captures(UciClient *engine, int *failures, const Position *position,
                          Captures *captures);
