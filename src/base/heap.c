#include "src/base/heap.h"

#include <stdint.h>
#include <stdio.h>

enum { EXIT_NO_MEMORY = 2 };

static _Thread_local HeapGuard *innermost;

void heap_guard_begin(HeapGuard *guard) {
    guard->outer = innermost;
    innermost = guard;
}

void heap_guard_end(const HeapGuard *guard) {
    innermost = guard->outer;
}

_Noreturn void heap_exhausted(void) {
    if (innermost)
        innermost->escape(innermost);
    fputs("marengo: out of memory\n", stderr);
    exit(EXIT_NO_MEMORY);
}

void *heap_check(void *block) {
    if (!block)
        heap_exhausted();
    return block;
}

void *heap_zeroed(size_t count, size_t size) {
    return heap_check(calloc(count ? count : 1, size));
}

void *heap_resize(void *block, size_t count, size_t size) {
    return heap_check(count > SIZE_MAX / size ? NULL : realloc(block, count ? count * size : 1));
}

void string_release(char **string) {
    free(*string);
}

void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size) {
    if (count <= *capacity)
        return items;
    items = heap_resize(items, count + *capacity, item_size);
    *capacity += count;
    return items;
}
