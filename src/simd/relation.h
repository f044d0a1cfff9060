/* A symmetric relation among 32 things: entry i has bit j when entry j has bit i. */
#pragma once

#include "src/simd/lanes.h"

#include <stddef.h>

/* Everything that is related to one of the members. */
LANES_INLINE uint32_t relation_image(const uint32_t relation[LANES], uint32_t members) {
    uint32_t image = 0;
#if defined __AVX512F__
    __m512i wanted = _mm512_set1_epi32((int)members);
    image = _mm512_kunpackw(_mm512_test_epi32_mask(_mm512_loadu_si512(relation + 16), wanted),
                            _mm512_test_epi32_mask(_mm512_loadu_si512(relation), wanted));
#elif defined __AVX2__
    /* Packing with saturation keeps what is not zero. It works within each half of a register. */
    const __m128i *entries = (const void *)relation;
    __m256i met[4];
    for (int i = 0; i < 4; i++)
        met[i] =
            _mm256_loadu2_m128i(entries + 4 + i, entries + i) & _mm256_set1_epi32((int)members);
    __m256i packed =
        _mm256_packs_epi16(_mm256_packs_epi32(met[0], met[1]), _mm256_packs_epi32(met[2], met[3]));
    image = ~lanes_to_bits(lanes_is_zero((Lanes){{(ByteVector)packed}}));
#elif defined __SSE2__
    const __m128i *entries = (const void *)relation;
    __m128i met[8];
    for (int i = 0; i < 8; i++)
        met[i] = _mm_loadu_si128(entries + i) & _mm_set1_epi32((int)members);
    Lanes packed;
    for (int i = 0; i < 8; i += 4)
        packed.part[i / 4] = (ByteVector)_mm_packs_epi16(_mm_packs_epi32(met[i], met[i + 1]),
                                                         _mm_packs_epi32(met[i + 2], met[i + 3]));
    image = ~lanes_to_bits(lanes_is_zero(packed));
#elif defined LANES_NEON
    uint32x4_t found = vdupq_n_u32(0);
    for (int i = 0; i < LANES; i += 4) {
        uint32x4_t own = (uint32x4_t){1, 2, 4, 8} << i;
        found |= own & vtstq_u32(vld1q_u32(relation + i), vdupq_n_u32(members));
    }
    image = vaddvq_u32(found);
#elif defined LANES_WASM
    v128_t met[8];
    for (ptrdiff_t i = 0; i < 8; i++)
        met[i] = wasm_v128_and(wasm_v128_load(relation + 4 * i), wasm_u32x4_splat(members));
    Lanes packed;
    for (int i = 0; i < 8; i += 4)
        packed.part[i / 4] =
            (ByteVector)wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(met[i], met[i + 1]),
                                                wasm_i16x8_narrow_i32x4(met[i + 2], met[i + 3]));
    image = ~lanes_to_bits(lanes_is_zero(packed));
#else
    FOR_EACH_BIT (member, members)
        image |= relation[member];
#endif
    return image;
}

/* Makes or breaks the bond between `member` and each of `others`. */
LANES_INLINE void relation_toggle(uint32_t relation[LANES], int member, uint32_t others) {
#if defined __AVX512F__
    for (int i = 0; i < LANES; i += 16) {
        __m512i entries = _mm512_loadu_si512(relation + i);
        entries = _mm512_mask_xor_epi32(entries, (__mmask16)(others >> i), entries,
                                        _mm512_set1_epi32((int)bit(member)));
        entries = _mm512_mask_xor_epi32(entries, (__mmask16)(bit(member) >> i), entries,
                                        _mm512_set1_epi32((int)others));
        _mm512_storeu_si512(relation + i, entries);
    }
#elif defined __AVX2__
    static const uint32_t one_entry[2 * LANES] = {[LANES] = UINT32_MAX};
    const __m256i *is_member = (const void *)(one_entry + LANES - member);
    __m256i *entries = (void *)relation;
    for (int i = 0; i < 4; i++) {
        /* An army of the usual size leaves the last vector alone. */
        if (i == 3 && !((others | bit(member)) >> 24))
            break;
        WordVector own = (WordVector){1, 2, 4, 8, 16, 32, 64, 128} << 8 * i;
        WordVector changes = ((WordVector)((own & others) == own) & bit(member)) |
                             ((WordVector)_mm256_loadu_si256(is_member + i) & others);
        _mm256_storeu_si256(entries + i, _mm256_loadu_si256(entries + i) ^ (__m256i)changes);
    }
#else
    relation[member] ^= others;
    FOR_EACH_BIT (other, others)
        relation[other] ^= bit(member);
#endif
}
