#include "src/platform/memory.h"

#include "src/platform/windows/win32.h"

#include <malloc.h>

void *memory_zeroed(size_t alignment, size_t size) {
    void *block = _aligned_malloc(size, alignment);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(void *block) {
    _aligned_free(block);
}

/* Large pages would need a privilege that users do not have by default. */
void *memory_map(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_unmap(void *block, size_t size) {
    (void)size;
    if (block)
        VirtualFree(block, 0, MEM_RELEASE);
}
