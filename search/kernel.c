#include "search/kernel.h"

#ifdef __x86_64__
const SearchKernel *avx2_search_kernel(void) SIMD_SYMBOL(search_kernel_here, avx2);
const SearchKernel *avx512_search_kernel(void) SIMD_SYMBOL(search_kernel_here, avx512);
#endif

const SearchKernel *search_kernel(SimdPath path) {
    switch (path) {
#ifdef __x86_64__
    case SIMD_AVX2:
        return avx2_search_kernel();
    case SIMD_AVX512:
        return avx512_search_kernel();
#endif
    default:
        return search_kernel_here();
    }
}
