#include "src/simd/path.h"

#define LIST_NAME(unused, path) #path,

const char *simd_name(SimdPath path) {
    static const char *const names[SIMD_PATHS] = {SIMD_FOR_EACH_PATH(LIST_NAME, unused)};
    return names[path];
}

bool simd_available(SimdPath path) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (path == SIMD_AVX2)
        return avx2;
    if (path == SIMD_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl");
#endif
    return path < SIMD_PATHS; /* every 64-bit Arm has NEON */
}

SimdPath simd_best(void) {
    SimdPath path = SIMD_PATHS - 1;
    while (!simd_available(path))
        path--;
    return path;
}
