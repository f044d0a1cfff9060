/* The instruction sets that the hot code is compiled for.
 *
 * The sources in HOT_SOURCES are compiled once for each path. PER_PATH gives each copy of a
 * function its own symbol, so hot code calls the copy of its own path by the plain name. Other
 * code gets the portable copy by that name, and any other through SIMD_DISPATCH. */
#pragma once

#include <stdbool.h>

/* The paths of this architecture, slowest first. A processor that has one has all before it. */
#if defined __x86_64__
typedef enum { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512, SIMD_PATHS } SimdPath;
#define SIMD_FOR_EACH_PATH(each, name) each(name, portable) each(name, avx2) each(name, avx512)
#elif defined __aarch64__
typedef enum { SIMD_PORTABLE, SIMD_NEON, SIMD_PATHS } SimdPath;
#define SIMD_FOR_EACH_PATH(each, name) each(name, portable) each(name, neon)
#elif defined __wasm__
typedef enum { SIMD_PORTABLE, SIMD_WASM, SIMD_PATHS } SimdPath;
#define SIMD_FOR_EACH_PATH(each, name) each(name, portable) each(name, wasm)
#else
typedef enum { SIMD_PORTABLE, SIMD_PATHS } SimdPath;
#define SIMD_FOR_EACH_PATH(each, name) each(name, portable)
#endif

#ifndef SIMD_PATH
#define SIMD_PATH portable
#endif

#define SIMD_QUOTE_(text) #text
#define SIMD_QUOTE(text) SIMD_QUOTE_(text)
#define SIMD_SYMBOL(name, path)                                                                    \
    __asm__(SIMD_QUOTE(__USER_LABEL_PREFIX__) #name "_" SIMD_QUOTE(path))
#define PER_PATH(name) SIMD_SYMBOL(name, SIMD_PATH)

/* Defines `name_on`, the copies of a PER_PATH function by path: name_on[path](arguments). */
#define SIMD_DECLARE_COPY(name, path) extern __typeof__(name) name##_##path SIMD_SYMBOL(name, path);
#define SIMD_LIST_COPY(name, path) name##_##path,
#define SIMD_DISPATCH(name)                                                                        \
    SIMD_FOR_EACH_PATH(SIMD_DECLARE_COPY, name)                                                    \
    static __typeof__(name) *const name##_on[] = {SIMD_FOR_EACH_PATH(SIMD_LIST_COPY, name)};

/* Defines `const Table *name(SimdPath)` from the copies of the PER_PATH function `name_here`. */
#define SIMD_DEFINE_DISPATCH(Table, name)                                                          \
    SIMD_FOR_EACH_PATH(SIMD_DECLARE_COPY, name##_here)                                             \
    const Table *name(SimdPath path) {                                                             \
        static const Table *(*const copies[])(void) = {                                            \
            SIMD_FOR_EACH_PATH(SIMD_LIST_COPY, name##_here)};                                      \
        return copies[path]();                                                                     \
    }

const char *simd_name(SimdPath path);

/* Whether this binary has the path and this processor can run it. */
bool simd_available(SimdPath path);

SimdPath simd_best(void);
