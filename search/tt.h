/* The hash table. Threads share it without locks: an entry's words check each other, so one that
 * two threads wrote at once is not found. */
#pragma once

#include "src/game/plan.h"

#include <stddef.h>

typedef enum { BOUND_UPPER = 1, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Plan plan;
    int score, depth;
    Bound bound;
} TtEntry;

typedef struct {
    struct Slot *slots;
    size_t count;
    uint32_t search; /* counts the searches */
    uint64_t salt;   /* of the keys; a new one empties the table without touching it */
} TranspositionTable;

/* False when out of memory. */
bool tt_init(TranspositionTable *table, size_t mib);
void tt_destroy(TranspositionTable *table);

/* These two are not for while a search runs. */
void tt_clear(TranspositionTable *table);
void tt_begin_search(TranspositionTable *table);

bool tt_probe(const TranspositionTable *table, uint64_t key, TtEntry *entry);
void tt_store(TranspositionTable *table, uint64_t key, const TtEntry *entry);

/* How much of the table this search has filled, from a sample. */
int tt_permille(const TranspositionTable *table);
