/* Zeroed memory that calloc cannot give. */
#pragma once

#include "src/base/heap.h"

/* For a type with vector members. Only memory_free may release it. NULL if there is none. */
void *memory_zeroed(size_t alignment, size_t size);
void memory_free(void *block);

/* The same as heap_zeroed would give it, aligned for any vector. */
static inline void *memory_aligned(size_t count, size_t size) {
    enum { WIDEST_VECTOR = 64 };
    return heap_check(memory_zeroed(WIDEST_VECTOR, count * size));
}

/* Large pages speed up a table that is read all the time, but the first touch of each can take
 * milliseconds. */
typedef enum { PAGES_SMALL, PAGES_LARGE } Pages;

/* For a table; NULL if there is none. Its pages cost nothing until they are touched. */
void *memory_map(size_t size, Pages pages);
void memory_unmap(void *block, size_t size);
