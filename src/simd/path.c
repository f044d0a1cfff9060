#include "src/simd/path.h"

#include <stdatomic.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#define LIST_NAME(unused, path) #path,

const char *simd_name(SimdPath path) {
    static const char *const names[SIMD_PATHS] = {SIMD_FOR_EACH_PATH(LIST_NAME, unused)};
    return names[path];
}

#ifdef __x86_64__
/* Bits of XCR0, which says what registers the system saves. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* __builtin_cpu_supports needs a runtime library, which zig cc does not have. */
static SimdPath detect(void) {
    unsigned eax;
    unsigned ebx;
    unsigned ecx;
    unsigned edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !has_all(ecx, bit_OSXSAVE | bit_POPCNT) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        return SIMD_PORTABLE;
    unsigned saved;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!has_all(saved, SAVES_YMM) || !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return SIMD_PORTABLE;
    if (!has_all(saved, SAVES_ZMM) || !has_all(ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512VL) ||
        !has_all(ecx, bit_AVX512VNNI))
        return SIMD_AVX2;
    return SIMD_AVX512;
}
#else
static SimdPath detect(void) {
    return SIMD_PATHS - 1; /* every 64-bit Arm has NEON, and no module loads without its SIMD */
}
#endif

SimdPath simd_best(void) {
    /* Found once, because a virtual machine takes microseconds to answer CPUID. */
    static _Atomic SimdPath best = SIMD_PATHS;
    if (best == SIMD_PATHS)
        best = detect();
    return best;
}

bool simd_available(SimdPath path) {
    return path <= simd_best();
}
