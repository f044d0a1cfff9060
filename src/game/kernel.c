#include "src/game/kernel.h"

#ifdef __x86_64__
const GameKernel *avx2_game_kernel(void) SIMD_SYMBOL(game_kernel_here, avx2);
const GameKernel *avx512_game_kernel(void) SIMD_SYMBOL(game_kernel_here, avx512);
#endif

const GameKernel *game_kernel(SimdPath path) {
    switch (path) {
#ifdef __x86_64__
    case SIMD_AVX2:
        return avx2_game_kernel();
    case SIMD_AVX512:
        return avx512_game_kernel();
#endif
    default:
        return game_kernel_here();
    }
}
