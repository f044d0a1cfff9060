/* The arithmetic of a neural net in 16-bit integers. Sums wrap, alike on every path. All counts of
 * neurons are multiples of NEURON_BLOCK, and arrays of them are aligned to NEURON_ALIGNMENT. */
#pragma once

#include "src/simd/lanes.h"

#include <stddef.h>

#ifdef __AVX512BW__
#define NEURON_BYTES 64
#else
#define NEURON_BYTES VECTOR_BYTES
#endif

enum {
    NEURON_BLOCK = 32,
    NEURON_ALIGNMENT = 64,
    SUMS_AT_ONCE = 8,                 /* vectors of a dense layer, which then stay in registers */
    FIRING_RUN = 64,                  /* of its inputs, whose pairs have a bit each in a word */
    NEURON_ONE = 256,                 /* a neuron's 1.0 */
    NEURON_LIMIT = INT16_MAX / LANES, /* so that a sum over an army fits */
    WEIGHT_BITS = 11,                 /* of a dense layer's fractions */
    SHORTS = NEURON_BYTES / 2,
    INTS = NEURON_BYTES / 4
};

#define FIRING_WORDS(neurons) (((neurons) + FIRING_RUN - 1) / FIRING_RUN)

typedef uint16_t Shorts __attribute__((vector_size(NEURON_BYTES), may_alias));
typedef int16_t SignedShorts __attribute__((vector_size(NEURON_BYTES), may_alias));
typedef uint32_t Ints __attribute__((vector_size(NEURON_BYTES), may_alias));
typedef int32_t SignedInts __attribute__((vector_size(NEURON_BYTES), may_alias));

#if defined __AVX512BW__
#define NEURONS_X86(name, a, b) _mm512_##name((__m512i)(a), (__m512i)(b))
#elif defined __AVX2__
#define NEURONS_X86(name, a, b) _mm256_##name((__m256i)(a), (__m256i)(b))
#elif defined __SSE2__
#define NEURONS_X86(name, a, b) _mm_##name((__m128i)(a), (__m128i)(b))
#endif

#define FOR_EACH_VECTOR(index, count)                                                              \
    UNROLLED                                                                                       \
    for (int(index) = 0; (index) < (count); (index)++)

LANES_INLINE Shorts shorts_max(Shorts a, Shorts b) {
#ifdef NEURONS_X86
    return (Shorts)NEURONS_X86(max_epi16, a, b);
#elif defined LANES_NEON
    return (Shorts)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
#elif defined LANES_WASM
    return (Shorts)wasm_i16x8_max((v128_t)a, (v128_t)b);
#else
    return a ^ ((a ^ b) & (Shorts)((SignedShorts)b > (SignedShorts)a));
#endif
}

LANES_INLINE Shorts shorts_min(Shorts a, Shorts b) {
#ifdef NEURONS_X86
    return (Shorts)NEURONS_X86(min_epi16, a, b);
#elif defined LANES_NEON
    return (Shorts)vminq_s16((int16x8_t)a, (int16x8_t)b);
#elif defined LANES_WASM
    return (Shorts)wasm_i16x8_min((v128_t)a, (v128_t)b);
#else
    return a ^ ((a ^ b) & (Shorts)((SignedShorts)b < (SignedShorts)a));
#endif
}

/* The sum of each two neighbouring products. */
LANES_INLINE Ints shorts_multiply(Shorts a, Shorts b) {
#ifdef NEURONS_X86
    return (Ints)NEURONS_X86(madd_epi16, a, b);
#elif defined LANES_NEON
    return (Ints)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                            vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#elif defined LANES_WASM
    return (Ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    return (Ints)(((SignedInts)a >> 16) * ((SignedInts)b >> 16)) +
           (Ints)(((SignedInts)((Ints)a << 16) >> 16) * ((SignedInts)((Ints)b << 16) >> 16));
#endif
}

/* Adds that to `sums`. */
LANES_INLINE Ints shorts_multiply_add(Ints sums, Shorts a, Shorts b) {
#ifdef __AVX512VNNI__
    return (Ints)_mm512_dpwssd_epi32((__m512i)sums, (__m512i)a, (__m512i)b);
#else
    return sums + shorts_multiply(a, b);
#endif
}

/* Two vectors as one, in order, with each value kept within 16 bits. */
LANES_INLINE Shorts shorts_narrow(SignedInts low, SignedInts high) {
#if defined __AVX512BW__
    return (Shorts)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                            NEURONS_X86(packs_epi32, low, high));
#elif defined __AVX2__
    return (Shorts)_mm256_permute4x64_epi64(NEURONS_X86(packs_epi32, low, high), 0xd8);
#elif defined __SSE2__
    return (Shorts)NEURONS_X86(packs_epi32, low, high);
#elif defined LANES_NEON
    return (Shorts)vqmovn_high_s32(vqmovn_s32((int32x4_t)low), (int32x4_t)high);
#elif defined LANES_WASM
    return (Shorts)wasm_i16x8_narrow_i32x4((v128_t)low, (v128_t)high);
#else
    Shorts both;
    for (int index = 0; index < SHORTS; index++) {
        int value = index < INTS ? low[index] : high[index - INTS];
        both[index] = (uint16_t)(value < INT16_MIN   ? INT16_MIN
                                 : value > INT16_MAX ? INT16_MAX
                                                     : value);
    }
    return both;
#endif
}

/* A bit for each value that is above zero. */
LANES_INLINE uint32_t ints_positive(SignedInts values) {
#if defined __AVX512BW__
    return _mm512_cmpgt_epi32_mask((__m512i)values, (__m512i){0});
#elif defined __AVX2__
    return (uint32_t)_mm256_movemask_ps((__m256)(values > 0));
#elif defined __SSE2__
    return (uint32_t)_mm_movemask_ps((__m128)(values > 0));
#elif defined LANES_NEON
    return (uint32_t)vaddvq_s32((int32x4_t)((values > 0) & (SignedInts){1, 2, 4, 8}));
#elif defined LANES_WASM
    return wasm_i32x4_bitmask((v128_t)(values > 0));
#else
    uint32_t positive = 0;
    for (int index = 0; index < INTS; index++)
        positive |= (uint32_t)(values[index] > 0) << index;
    return positive;
#endif
}

/* Makes the compiler finish a sum here. Otherwise gcc reorders a long series of additions, and
 * spills the terms and their addresses. */
LANES_INLINE Shorts shorts_settled(Shorts sums) {
#ifdef NEURONS_X86
    __asm__("" : "+v"(sums));
#endif
    return sums;
}

/* The activation: a rectifier with a ceiling. */
LANES_INLINE Shorts shorts_activate(Shorts sums) {
    return shorts_min(shorts_max(sums, (Shorts){0}), (Shorts){0} + NEURON_LIMIT);
}

LANES_INLINE void neurons_copy(void *to, const void *from, int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        ((Shorts *)to)[index] = ((const Shorts *)from)[index];
}

/* `sums` is best a local array, which can then stay in registers. */
LANES_INLINE void neurons_add(Shorts *sums, const int16_t *more, int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        sums[index] = shorts_settled(sums[index] + ((const Shorts *)more)[index]);
}

/* Adds more * factor >> bits. The products must fit. */
LANES_INLINE void neurons_add_scaled(Shorts *sums, const int16_t *more, int factor, int bits,
                                     int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        sums[index] += (Shorts)((SignedShorts)(((const Shorts *)more)[index] * (uint16_t)factor +
                                               (uint16_t)(1 << (bits - 1))) >>
                                bits);
}

LANES_INLINE void neurons_subtract(Shorts *sums, const int16_t *less, int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        sums[index] -= ((const Shorts *)less)[index];
}

LANES_INLINE void neurons_replace(int16_t *sums, const int16_t *less, const int16_t *more,
                                  int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        ((Shorts *)sums)[index] += ((const Shorts *)more)[index] - ((const Shorts *)less)[index];
}

LANES_INLINE void neurons_activate(int16_t *neurons, const Shorts *sums, int count) {
    FOR_EACH_VECTOR (index, count / SHORTS)
        ((Shorts *)neurons)[index] = shorts_activate(sums[index]);
}

/* Marks each two neighbouring neurons of which either is above zero. None may be below. */
LANES_INLINE void neurons_mark_firing(uint32_t firing[], const int16_t *neurons, int count) {
    memset(firing, 0, FIRING_WORDS(count) * sizeof *firing);
    FOR_EACH_VECTOR (index, count / SHORTS)
        firing[index * SHORTS / FIRING_RUN] |= ints_positive(((const SignedInts *)neurons)[index])
                                               << index * SHORTS % FIRING_RUN / 2;
}

/* What a dense layer is given. */
typedef struct {
    const int16_t *neurons;
    int count;
    /* Unless NULL, only these pairs are read. That pays where many are zero, and if they were
     * marked a while before, so that the processor need not guess their number. */
    const uint32_t *firing;
} LayerInput;

/* What two neighbouring inputs add to some outputs. */
LANES_INLINE void neurons_add_pair(Ints *products, int vectors, const int16_t *neurons,
                                   const int16_t *weights) {
    uint32_t pair = 0;
    memcpy(&pair, neurons, sizeof pair);
    FOR_EACH_VECTOR (index, vectors)
        products[index] = shorts_multiply_add(products[index], (Shorts)((Ints){0} + pair),
                                              ((const Shorts *)weights)[index]);
}

/* Some outputs of a dense layer that has `width` in all. */
LANES_INLINE void neurons_add_outputs(Shorts *sums, int outputs, LayerInput input,
                                      const int16_t *weights, int width) {
    /* A narrow layer has two sets of sums, or each addition would wait for the one before. */
    const int vectors = outputs / INTS;
    const int sets = vectors <= 2 ? 2 : 1;
    Ints products[SUMS_AT_ONCE];
    FOR_EACH_VECTOR (index, sets * vectors)
        products[index] = (Ints){0} + (index < vectors ? 1 << (WEIGHT_BITS - 1) : 0);
    for (ptrdiff_t word = 0; input.firing && word < FIRING_WORDS(input.count); word++) {
        /* The sets take turns, so an odd number of pairs is joined by one of zeros. */
        uint32_t pairs = input.firing[word];
        for (pairs |= pairs + (uint32_t)bits_count(pairs) % sets; pairs;)
            FOR_EACH_VECTOR (set, sets) {
                ptrdiff_t first = word * FIRING_RUN + 2 * (ptrdiff_t)bits_first(pairs);
                pairs &= pairs - 1;
                neurons_add_pair(&products[set * vectors], vectors, input.neurons + first,
                                 weights + first * width);
            }
    }
    const int unmarked = input.firing ? 0 : input.count;
#pragma GCC unroll 2
    for (ptrdiff_t first = 0; first < unmarked; first += 2 * sets)
        FOR_EACH_VECTOR (set, sets)
            neurons_add_pair(&products[set * vectors], vectors, input.neurons + first + 2 * set,
                             weights + (first + 2 * set) * width);
    FOR_EACH_VECTOR (index, (sets - 1) * vectors)
        products[index] += products[vectors + index];
    FOR_EACH_VECTOR (index, outputs / SHORTS)
        sums[index] += shorts_narrow((SignedInts)products[index + index] >> WEIGHT_BITS,
                                     (SignedInts)products[index + index + 1] >> WEIGHT_BITS);
}

/* A dense layer: adds to `sums`. The weights are laid out as [input / 2][output][input % 2]. */
LANES_INLINE void neurons_add_layer(Shorts *sums, int outputs, LayerInput input,
                                    const int16_t *weights) {
    const int most = SUMS_AT_ONCE * INTS;
    FOR_EACH_VECTOR (part, (outputs + most - 1) / most) {
        ptrdiff_t first = (ptrdiff_t)part * most;
        neurons_add_outputs(sums + first / SHORTS,
                            outputs - first < most ? (int)(outputs - first) : most, input,
                            weights + 2 * first, outputs);
    }
}

LANES_INLINE int32_t neurons_dot(const int16_t *neurons, const int16_t *weights, int count) {
    Ints products = {0};
    FOR_EACH_VECTOR (index, count / SHORTS)
        products +=
            shorts_multiply(((const Shorts *)neurons)[index], ((const Shorts *)weights)[index]);
    uint32_t sum = 0;
    for (int index = 0; index < INTS; index++)
        sum += products[index];
    return (int32_t)sum;
}
