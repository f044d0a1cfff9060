/* Zeroed memory that calloc cannot give. Each returns NULL when there is none. */
#pragma once

#include <stddef.h>

/* For a type with vector members. Only memory_free may release it. */
void *memory_zeroed(size_t alignment, size_t size);
void memory_free(void *block);

/* For a table. Its pages cost nothing until they are touched. From 64 MiB up they are large ones,
 * where the system gives them. */
void *memory_map(size_t size);
void memory_unmap(void *block, size_t size);
