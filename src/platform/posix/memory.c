#include "src/platform/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The first touch of a large page can take milliseconds, which fast games cannot spare. */
enum { LARGE_TABLE = 64 << 20 };

void *memory_zeroed(size_t alignment, size_t size) {
    void *block = aligned_alloc(alignment, size);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(void *block) {
    free(block);
}

void *memory_map(size_t size) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= LARGE_TABLE)
        madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void memory_unmap(void *block, size_t size) {
    if (block)
        munmap(block, size);
}
