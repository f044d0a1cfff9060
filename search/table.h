/* The hash table. Threads share it without locks: an entry's words check each other, so one that
 * two threads wrote at once is not found. */
#pragma once

#include "search/plan.h"

#include <stddef.h>

typedef enum { BOUND_UPPER = 1, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct {
    Plan plan;
    int score, depth;
    Bound bound;
    bool current; /* stored by this search; an earlier one's scores had another campaign in them */
} Entry;

typedef struct {
    struct Slot *slots;
    size_t count;
    uint16_t search; /* counts the searches since the table was cleared */
} Table;

/* False when out of memory. */
bool table_init(Table *table, size_t mib);
void table_destroy(Table *table);

/* These two are not for while a search runs. */
void table_clear(Table *table);
void table_begin_search(Table *table);

bool table_probe(const Table *table, uint64_t key, Entry *entry);
void table_store(Table *table, uint64_t key, const Entry *entry);

/* How much of the table this search has filled, from a sample. */
int table_permille(const Table *table);
