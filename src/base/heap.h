/* Allocation that does not return without memory, so that no caller checks.
 *
 * A program then ends with a message. That harms no file: each is replaced or added to in one step.
 * libmarengo sets a guard, and reports the failure instead. A size that the user chooses, such as
 * Hash, is not asked for here: take it from src/platform/memory.h, and report a NULL. */
#pragma once

#include <stdlib.h>

/* Declares a variable that is released wherever its block is left, as with Jansson's json_auto_t:
 *     SCOPED(Text) line = {0};
 *     SCOPED(char) *path = span_copy(name);
 * A type offers this by naming its destructor, beside it, in RELEASE_ and the type's name. */
#define SCOPED(Type) __attribute__((cleanup(RELEASE_##Type))) Type

#define RELEASE_char string_release
void string_release(char **string);

/* Both are released with free. */
void *heap_zeroed(size_t count, size_t size);
void *heap_resize(void *block, size_t count, size_t size);

/* Returns the array, perhaps moved, with room for at least `count` items of that size, and updates
 * its capacity. */
void *array_reserve(void *items, size_t *capacity, size_t count, size_t item_size);

/* For another allocator's result, which it returns. */
void *heap_check(void *block);
_Noreturn void heap_exhausted(void);

/* While a thread has a guard, its lack of memory calls `escape`, which must not return. */
typedef struct HeapGuard {
    void (*escape)(struct HeapGuard *guard);
    struct HeapGuard *outer;
} HeapGuard;

void heap_guard_begin(HeapGuard *guard);
void heap_guard_end(const HeapGuard *guard);
