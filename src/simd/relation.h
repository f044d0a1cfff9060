/* A symmetric relation among 32 things: entry i has bit j when entry j has bit i. */
#pragma once

#include "src/simd/lanes.h"

/* Everything that is related to one of the members. */
LANES_INLINE uint32_t relation_image(const uint32_t relation[LANES], uint32_t members) {
    uint32_t image = 0;
#if defined __AVX512VL__
    /* No wider than relation_toggle's stores, or the loads would wait for them to retire. */
    for (int i = 0; i < LANES; i += 8)
        image |= (uint32_t)_mm256_test_epi32_mask(_mm256_loadu_si256((const void *)(relation + i)),
                                                  _mm256_set1_epi32((int)members))
                 << i;
#elif defined __AVX2__
    for (int i = 0; i < LANES; i += 8) {
        __m256i met = _mm256_and_si256(_mm256_loadu_si256((const void *)(relation + i)),
                                       _mm256_set1_epi32((int)members));
        __m256i apart = _mm256_cmpeq_epi32(met, _mm256_setzero_si256());
        image |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(apart)) << i;
    }
    image = ~image;
#elif defined LANES_NEON
    uint32x4_t found = vdupq_n_u32(0);
    for (int i = 0; i < LANES; i += 4) {
        uint32x4_t own = (uint32x4_t){1, 2, 4, 8} << i;
        found |= own & vtstq_u32(vld1q_u32(relation + i), vdupq_n_u32(members));
    }
    image = vaddvq_u32(found);
#else
    FOR_EACH_BIT (member, members)
        image |= relation[member];
#endif
    return image;
}

/* Makes or breaks the bond between `member` and each of `others`. */
LANES_INLINE void relation_toggle(uint32_t relation[LANES], int member, uint32_t others) {
#ifdef __AVX2__
    typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));
    for (int i = 0; i < LANES; i += 8) {
        Words own = (Words){1, 2, 4, 8, 16, 32, 64, 128} << i;
        Words entries;
        memcpy(&entries, relation + i, sizeof entries);
        entries ^= (Words)((own & others) == own) & bit(member);
        entries ^= (Words)(own == bit(member)) & others;
        memcpy(relation + i, &entries, sizeof entries);
    }
#else
    relation[member] ^= others;
    FOR_EACH_BIT (other, others)
        relation[other] ^= bit(member);
#endif
}
