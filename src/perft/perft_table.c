#include "src/perft/perft_table.h"

#include "src/base/heap.h"
#include "src/base/random.h"
#include "src/platform/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The key is stored mixed with the count, so a slot that two threads wrote at once is not found. */
typedef struct {
    _Atomic uint64_t check, count;
} Slot;

/* A larger count took longer to find, so it keeps its place against any number of small ones. */
typedef struct {
    Slot largest, latest;
} Bucket;

struct PerftTable {
    size_t size;
    Bucket *buckets;
};

PerftTable *perft_table_create(size_t mib) {
    PerftTable *table = heap_zeroed(1, sizeof *table);
    table->size = mib * ((1 << 20) / sizeof(Bucket));
    table->buckets = memory_map(table->size * sizeof(Bucket), PAGES_LARGE);
    if (table->buckets)
        return table;
    free(table);
    return NULL;
}

void perft_table_destroy(PerftTable *table) {
    if (table)
        memory_unmap(table->buckets, table->size * sizeof(Bucket));
    free(table);
}

static Bucket *bucket_of(PerftTable *table, uint64_t key) {
    return &table->buckets[(key >> 32) * table->size >> 32];
}

static bool read_slot(Slot *slot, uint64_t key, uint64_t *count) {
    *count = atomic_load_explicit(&slot->count, memory_order_relaxed);
    return (atomic_load_explicit(&slot->check, memory_order_relaxed) ^ random_mix(*count)) == key;
}

void perft_table_prefetch(PerftTable *table, uint64_t key) {
    __builtin_prefetch(bucket_of(table, key));
}

bool perft_table_probe(PerftTable *table, uint64_t key, uint64_t *count) {
    Bucket *bucket = bucket_of(table, key);
    return read_slot(&bucket->largest, key, count) || read_slot(&bucket->latest, key, count);
}

void perft_table_store(PerftTable *table, uint64_t key, uint64_t count) {
    Bucket *bucket = bucket_of(table, key);
    bool is_largest = count >= atomic_load_explicit(&bucket->largest.count, memory_order_relaxed);
    Slot *slot = is_largest ? &bucket->largest : &bucket->latest;
    atomic_store_explicit(&slot->count, count, memory_order_relaxed);
    atomic_store_explicit(&slot->check, key ^ random_mix(count), memory_order_relaxed);
}
