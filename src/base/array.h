/* Arrays that grow. */
#pragma once

#include <stddef.h>

/* Returns the array, perhaps moved, with room for at least `count` items of that size, and updates
 * its capacity. NULL when out of memory, and then both are as they were. `count` is at least 1. */
void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size);
