#include "src/platform/memory.h"

#include <stdlib.h>
#include <string.h>

#ifndef __wasi__
#include <sys/mman.h>
#endif

void *memory_zeroed(size_t alignment, size_t size) {
    /* aligned_alloc may refuse a size that is no multiple of the alignment. */
    void *block = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(void *block) {
    free(block);
}

#ifdef __wasi__
/* Aligned to a cache line, as a page would be. */
void *memory_map(size_t size, Pages pages) {
    (void)pages;
    return memory_zeroed(64, size);
}

void memory_unmap(void *block, size_t size) {
    (void)size;
    free(block);
}
#else
void *memory_map(size_t size, Pages pages) {
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(block, size, pages == PAGES_LARGE ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
    (void)pages;
#endif
    return block;
}

void memory_unmap(void *block, size_t size) {
    if (block)
        munmap(block, size);
}
#endif
