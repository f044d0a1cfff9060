#include "search/kernel.h"

SIMD_DEFINE_DISPATCH(SearchKernel, search_kernel)
