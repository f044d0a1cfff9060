/* The instruction sets that the hot code is compiled for.
 *
 * The sources in src/game/core and search/core are compiled once per path. PER_PATH gives each
 * copy of a function its own symbol, so hot code calls the copy of its own path by the plain name,
 * and all other code gets the portable one. A table of function pointers crosses between paths.
 */
#pragma once

#include <stdbool.h>

typedef enum { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512, SIMD_PATHS } SimdPath;

#ifndef SIMD_PATH
#define SIMD_PATH portable
#endif

#define SIMD_QUOTE_(text) #text
#define SIMD_QUOTE(text) SIMD_QUOTE_(text)
#define SIMD_SYMBOL(name, path)                                                                    \
    __asm__(SIMD_QUOTE(__USER_LABEL_PREFIX__) #name "_" SIMD_QUOTE(path))
#define PER_PATH(name) SIMD_SYMBOL(name, SIMD_PATH)

const char *simd_name(SimdPath path);

/* Whether this binary has the path and this processor can run it. */
bool simd_available(SimdPath path);

SimdPath simd_best(void);
