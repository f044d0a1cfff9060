/* Counts that perft has found, by key. Threads share it without locks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct PerftTable PerftTable;

/* From 1 to 65536 MiB. NULL when out of memory. */
PerftTable *perft_table_create(size_t mib);
void perft_table_destroy(PerftTable *table);

void perft_table_prefetch(PerftTable *table, uint64_t key);
bool perft_table_probe(PerftTable *table, uint64_t key, uint64_t *count);
void perft_table_store(PerftTable *table, uint64_t key, uint64_t count);
