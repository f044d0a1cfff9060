#include "src/game/kernel.h"

SIMD_DEFINE_DISPATCH(GameKernel, game_kernel)
