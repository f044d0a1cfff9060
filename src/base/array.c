#include "src/base/array.h"

#include <stdint.h>
#include <stdlib.h>

void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity)
        return items;
    size_t wanted = count + *capacity;
    void *grown = wanted > SIZE_MAX / item_size ? NULL : realloc(items, wanted * item_size);
    if (grown)
        *capacity = wanted;
    return grown;
}
