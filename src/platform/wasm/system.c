/* What the module uses of system.h, signals.h and memory.h. */
#include "src/platform/system.h"

#include "src/platform/memory.h"
#include "src/platform/signals.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* WASI has no signals. */
void system_init(void) {
}
void signal_ignore_broken_pipe(void) {
}

bool system_random(void *bytes, size_t size, Error *error) {
    return getentropy(bytes, size) == 0 || error_set_system(error, "random numbers", errno);
}

void *memory_zeroed(size_t alignment, size_t size) {
    /* aligned_alloc may refuse a size that is no multiple of the alignment. */
    void *block = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(void *block) {
    free(block);
}

/* Aligned to a cache line, as a page would be. */
void *memory_map(size_t size) {
    return memory_zeroed(64, size);
}

void memory_unmap(void *block, size_t size) {
    (void)size;
    free(block);
}
