/* Between lanes that hold numbers from 0 to 31 and sets of such numbers. A negative lane holds
 * none. Without the instructions for it, each function visits only the lanes that matter. */
#pragma once

#include "src/simd/quad.h"

/* The numbers that the lanes hold. */
LANES_INLINE uint32_t lanes_to_set(Lanes numbers) {
#ifdef __AVX2__
    __m256i zero = _mm256_setzero_si256();
    __m256i halves[2] = {_mm256_unpacklo_epi8((__m256i)numbers.part[0], zero),
                         _mm256_unpackhi_epi8((__m256i)numbers.part[0], zero)};
    __m256i sets = zero;
    for (int i = 0; i < 2; i++)
        sets |= _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_unpacklo_epi16(halves[i], zero)) |
                _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_unpackhi_epi16(halves[i], zero));
    return quad_join((Quad)(_mm256_castsi256_si128(sets) | _mm256_extracti128_si256(sets, 1)));
#else
    int8_t bytes[LANES];
    lanes_store(bytes, numbers);
    uint32_t set = 0;
    FOR_EACH_BIT (lane, ~lanes_to_bits(numbers))
        set |= bit(bytes[lane]);
    return set;
#endif
}

/* The lanes whose numbers are in the set. */
LANES_INLINE uint32_t lanes_in_set(Lanes numbers, uint32_t set) {
#if LANES_LOOKUP_IS_FAST
    const uint64_t powers[2] = {0x8040201008040201U, 0x8040201008040201U};
    Quad bytes = {set};
    Lanes index = lanes_and(lanes_shift_down(numbers, 3), lanes_splat(3));
    Lanes met = lanes_and(lanes_lookup(&bytes, index),
                          lanes_lookup(powers, lanes_and(numbers, lanes_splat(7))));
    return ~lanes_to_bits(lanes_or(lanes_is_zero(met), numbers));
#else
    int8_t bytes[LANES];
    lanes_store(bytes, numbers);
    uint32_t found = 0;
    FOR_EACH_BIT (lane, ~lanes_to_bits(numbers))
        found |= (uint32_t)bits_have(set, bytes[lane]) << lane;
    return found;
#endif
}

/* table[indices[lane]] in some lanes, and 0 in the rest. */
LANES_INLINE Lanes lanes_lookup_among(const uint8_t table[LOOKUP_SIZE],
                                      const uint8_t indices[LANES], uint32_t among) {
#if LANES_LOOKUP_IS_FAST
    return lanes_and(lanes_lookup(table, lanes_load(indices)), lanes_from_bits(among));
#else
    uint8_t found[LANES] = {0};
    FOR_EACH_BIT (lane, among)
        found[lane] = table[indices[lane]];
    return lanes_load(found);
#endif
}

/* The sum of table[indices[lane]] over some lanes. */
LANES_INLINE int lanes_sum_of(const uint8_t table[LOOKUP_SIZE], const uint8_t indices[LANES],
                              uint32_t among) {
#if LANES_LOOKUP_IS_FAST
    return lanes_sum(lanes_lookup_among(table, indices, among));
#else
    int sum = 0;
    FOR_EACH_BIT (lane, among)
        sum += table[indices[lane]];
    return sum;
#endif
}
