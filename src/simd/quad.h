/* Four 32-bit words in one vector; a test is a word of all ones or zeros. */
#pragma once

#include "src/simd/lanes.h"

enum { QUAD_ALL = 15 }; /* as bits */

typedef uint32_t Quad __attribute__((vector_size(16)));
typedef int8_t QuadBytes __attribute__((vector_size(16)));

LANES_INLINE Quad quad_splat(uint32_t word) {
#ifdef __AVX2__
    return (Quad)_mm_broadcastd_epi32(_mm_cvtsi32_si128((int)word));
#else
    return (Quad){word, word, word, word};
#endif
}

/* The words that passed a test. */
LANES_INLINE uint32_t quad_to_bits(Quad test) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_ps((__m128)test);
#elif defined LANES_WASM
    return wasm_i32x4_bitmask((v128_t)test);
#else
    Quad own = test & (Quad){1, 2, 4, 8};
    return own[0] | own[1] | own[2] | own[3];
#endif
}

/* The lesser of each two bytes, taken as unsigned. */
LANES_INLINE Quad quad_min_bytes(Quad a, Quad b) {
#ifdef __SSE2__
    return (Quad)_mm_min_epu8((__m128i)a, (__m128i)b);
#elif defined LANES_WASM
    return (Quad)wasm_u8x16_min((v128_t)a, (v128_t)b);
#else
    typedef uint8_t Bytes __attribute__((vector_size(sizeof(Quad))));
    return a ^ ((a ^ b) & (Quad)((Bytes)a > (Bytes)b));
#endif
}

LANES_INLINE Quad quad_from_bits(uint32_t bits) {
    const Quad own = {1, 2, 4, 8};
    return (Quad)((own & bits) == own);
}

/* The bits that any of the words has. */
LANES_INLINE uint32_t quad_join(Quad words) {
    words |= (Quad){words[2], words[3], words[0], words[1]};
    return (words | (Quad){words[1], words[0], words[3], words[2]})[0];
}
