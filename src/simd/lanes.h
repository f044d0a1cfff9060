/* A byte for each of an army's 32 units: one AVX register, or two of the 128 bits that every
 * processor has. Only this folder knows which; a test is a lane of all ones or zeros.
 */
#pragma once

#include "src/base/bits.h"

#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#define VECTOR_BYTES 32
#else
#ifdef __SSE2__
#include <emmintrin.h>
#endif
#ifdef LANES_NEON
#include <arm_neon.h>
#endif
#ifdef LANES_WASM
#include <wasm_simd128.h>
#endif
#define VECTOR_BYTES 16
#endif

/* Whether lanes_lookup is one instruction for each vector, rather than several for each lane. */
#if defined __AVX2__ || defined LANES_NEON || defined LANES_WASM
#define LANES_LOOKUP_IS_FAST 1
#else
#define LANES_LOOKUP_IS_FAST 0
#endif

#define EVERY_BYTE 0x0101010101010101U

enum { LANES = 32, LANE_VECTORS = LANES / VECTOR_BYTES, LOOKUP_SIZE = 16 };

typedef int8_t ByteVector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t WrappingVector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t WordVector __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
    ByteVector part[LANE_VECTORS];
} Lanes;

/* Forced inlining makes a checked build several times slower to compile, and a small one large. */
#if defined NDEBUG && !SANITIZED && !defined __OPTIMIZE_SIZE__
#define FORCES_INLINING 1
#define LANES_INLINE static inline __attribute__((always_inline))
#else
#define FORCES_INLINING 0
#define LANES_INLINE static inline
#endif

/* Before a loop whose count is known once it is inlined. Given a number, clang unrolls it sooner
 * than that, and then keeps the vectors in memory. */
#ifndef __clang__
#define UNROLLED _Pragma("GCC unroll 32")
#elif FORCES_INLINING
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED
#endif

/* Defines a function of two Lanes from an expression in their vectors `a` and `b`. */
#define LANES_OPERATION(name, expression)                                                          \
    LANES_INLINE Lanes name(Lanes left, Lanes right) {                                             \
        for (int i = 0; i < LANE_VECTORS; i++) {                                                   \
            ByteVector a = left.part[i];                                                           \
            ByteVector b = right.part[i];                                                          \
            left.part[i] = (ByteVector)(expression);                                               \
        }                                                                                          \
        return left;                                                                               \
    }

LANES_OPERATION(lanes_add, ((WrappingVector)a + (WrappingVector)b))
LANES_OPERATION(lanes_subtract, ((WrappingVector)a - (WrappingVector)b))
LANES_OPERATION(lanes_and, (a & b))
LANES_OPERATION(lanes_or, (a | b))
LANES_OPERATION(lanes_without, (a & ~b))
LANES_OPERATION(lanes_equal, (a == b))
LANES_OPERATION(lanes_greater, (a > b))
#ifdef __AVX2__
LANES_OPERATION(lanes_max, _mm256_max_epi8((__m256i)a, (__m256i)b))
LANES_OPERATION(lanes_min, _mm256_min_epi8((__m256i)a, (__m256i)b))
LANES_OPERATION(lanes_max_unsigned, _mm256_max_epu8((__m256i)a, (__m256i)b))
LANES_OPERATION(lanes_min_unsigned, _mm256_min_epu8((__m256i)a, (__m256i)b))
#elif defined __SSE2__
/* SSE2 orders bytes only as unsigned, so the signs are flipped before and after. */
LANES_OPERATION(lanes_max,
                (ByteVector)_mm_max_epu8((__m128i)(a ^ INT8_MIN), (__m128i)(b ^ INT8_MIN)) ^
                    INT8_MIN)
LANES_OPERATION(lanes_min,
                (ByteVector)_mm_min_epu8((__m128i)(a ^ INT8_MIN), (__m128i)(b ^ INT8_MIN)) ^
                    INT8_MIN)
LANES_OPERATION(lanes_max_unsigned, _mm_max_epu8((__m128i)a, (__m128i)b))
LANES_OPERATION(lanes_min_unsigned, _mm_min_epu8((__m128i)a, (__m128i)b))
#elif defined LANES_NEON
LANES_OPERATION(lanes_max, vmaxq_s8((int8x16_t)a, (int8x16_t)b))
LANES_OPERATION(lanes_min, vminq_s8((int8x16_t)a, (int8x16_t)b))
LANES_OPERATION(lanes_max_unsigned, vmaxq_u8((uint8x16_t)a, (uint8x16_t)b))
LANES_OPERATION(lanes_min_unsigned, vminq_u8((uint8x16_t)a, (uint8x16_t)b))
#elif defined LANES_WASM
LANES_OPERATION(lanes_max, wasm_i8x16_max((v128_t)a, (v128_t)b))
LANES_OPERATION(lanes_min, wasm_i8x16_min((v128_t)a, (v128_t)b))
LANES_OPERATION(lanes_max_unsigned, wasm_u8x16_max((v128_t)a, (v128_t)b))
LANES_OPERATION(lanes_min_unsigned, wasm_u8x16_min((v128_t)a, (v128_t)b))
#else
LANES_OPERATION(lanes_max, (a ^ ((a ^ b) & (b > a))))
LANES_OPERATION(lanes_min, (a ^ ((a ^ b) & (a > b))))
LANES_OPERATION(lanes_max_unsigned, (a ^ ((a ^ b) & ((WrappingVector)b > (WrappingVector)a))))
LANES_OPERATION(lanes_min_unsigned, (a ^ ((a ^ b) & ((WrappingVector)a > (WrappingVector)b))))
#endif

LANES_INLINE Lanes lanes_load(const void *bytes) {
    Lanes lanes;
    for (int i = 0; i < LANE_VECTORS; i++)
        memcpy(&lanes.part[i], (const char *)bytes + i * sizeof(ByteVector), VECTOR_BYTES);
    return lanes;
}

LANES_INLINE void lanes_store(void *bytes, Lanes lanes) {
    for (int i = 0; i < LANE_VECTORS; i++)
        memcpy((char *)bytes + i * sizeof(ByteVector), &lanes.part[i], VECTOR_BYTES);
}

/* For a size that is a multiple of LANES. memcpy would become a string instruction, which is slow
 * to start and to read back. */
LANES_INLINE void vectors_copy(void *to, const void *from, size_t size) {
    UNROLLED
    for (size_t offset = 0; offset < size; offset += LANES)
        lanes_store((char *)to + offset, lanes_load((const char *)from + offset));
}

LANES_INLINE Lanes lanes_splat(int value) {
    Lanes lanes;
    for (int i = 0; i < LANE_VECTORS; i++)
        lanes.part[i] = (ByteVector){0} + (int8_t)value;
    return lanes;
}

/* Repeats four bytes, which takes fewer instructions than repeating one. */
LANES_INLINE Lanes lanes_splat_word(uint32_t word) {
    Lanes lanes;
    for (int i = 0; i < LANE_VECTORS; i++)
        lanes.part[i] = (ByteVector)((WordVector){0} + word);
    return lanes;
}

LANES_INLINE Lanes lanes_is_zero(Lanes lanes) {
    return lanes_equal(lanes, lanes_splat(0));
}

LANES_INLINE Lanes lanes_abs(Lanes lanes) {
#ifdef __AVX2__
    return (Lanes){{(ByteVector)_mm256_abs_epi8((__m256i)lanes.part[0])}};
#elif defined LANES_NEON
    return (Lanes){{(ByteVector)vabsq_s8((int8x16_t)lanes.part[0]),
                    (ByteVector)vabsq_s8((int8x16_t)lanes.part[1])}};
#elif defined LANES_WASM
    return (Lanes){{(ByteVector)wasm_i8x16_abs((v128_t)lanes.part[0]),
                    (ByteVector)wasm_i8x16_abs((v128_t)lanes.part[1])}};
#else
    return lanes_min_unsigned(lanes, lanes_subtract(lanes_splat(0), lanes));
#endif
}

/* -1, 0 or 1. */
LANES_INLINE Lanes lanes_sign(Lanes lanes) {
#ifdef __AVX2__
    return (Lanes){{(ByteVector)_mm256_sign_epi8(_mm256_set1_epi8(1), (__m256i)lanes.part[0])}};
#else
    return lanes_subtract(lanes_greater(lanes_splat(0), lanes),
                          lanes_greater(lanes, lanes_splat(0)));
#endif
}

/* Divides lanes that are not negative by a power of two. */
LANES_INLINE Lanes lanes_shift_down(Lanes lanes, int bits) {
    for (int i = 0; i < LANE_VECTORS; i++)
        lanes.part[i] = (ByteVector)((WrappingVector)lanes.part[i] >> bits);
    return lanes;
}

LANES_INLINE Lanes lanes_lowest_bit(Lanes lanes) {
    return lanes_and(lanes, lanes_subtract(lanes_splat(0), lanes));
}

LANES_INLINE Lanes lanes_select(Lanes test, Lanes if_set, Lanes if_clear) {
    return lanes_or(lanes_and(if_set, test), lanes_without(if_clear, test));
}

/* The lanes that are negative, as a passed test is. */
LANES_INLINE uint32_t lanes_to_bits(Lanes lanes) {
#if defined __AVX2__
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes.part[0]);
#elif defined __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes.part[0]) |
           (uint32_t)_mm_movemask_epi8((__m128i)lanes.part[1]) << 16;
#elif defined LANES_NEON
    /* Each lane keeps its own bit, and three rounds of sums in pairs make a byte of each eight. */
    uint8x16_t own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
    uint8x16_t sums = vpaddq_u8(vandq_u8(vcltzq_s8((int8x16_t)lanes.part[0]), own_bit),
                                vandq_u8(vcltzq_s8((int8x16_t)lanes.part[1]), own_bit));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
#elif defined LANES_WASM
    return (uint32_t)wasm_i8x16_bitmask((v128_t)lanes.part[0]) |
           (uint32_t)wasm_i8x16_bitmask((v128_t)lanes.part[1]) << 16;
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint32_t)(lanes.part[lane / VECTOR_BYTES][lane % VECTOR_BYTES] < 0) << lane;
    return bits;
#endif
}

/* The lanes in which two arrays agree. */
LANES_INLINE uint32_t lanes_same(const void *a, const void *b) {
    return lanes_to_bits(lanes_equal(lanes_load(a), lanes_load(b)));
}

LANES_INLINE Lanes lanes_from_bits(uint32_t bits) {
#if defined __AVX512BW__
    return (Lanes){{(ByteVector)_mm256_movm_epi8(bits)}};
#else
    const uint64_t own_bit = 0x8040201008040201U;
#if defined __AVX2__
    __m256i byte_of_lane =
        _mm256_setr_epi64x(0, EVERY_BYTE, 2 * EVERY_BYTE, (int64_t)(3 * EVERY_BYTE));
    Lanes spread = {{(ByteVector)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), byte_of_lane)}};
#elif defined __SSE2__
    __m128i bytes = _mm_cvtsi32_si128((int)bits);
    bytes = _mm_unpacklo_epi8(bytes, bytes);
    bytes = _mm_unpacklo_epi16(bytes, bytes);
    Lanes spread = {{(ByteVector)_mm_unpacklo_epi32(bytes, bytes),
                     (ByteVector)_mm_unpackhi_epi32(bytes, bytes)}};
#elif defined LANES_NEON
    uint8x16_t bytes = vreinterpretq_u8_u32(vdupq_n_u32(bits));
    uint8x16_t byte_of_lane = vcombine_u8(vcreate_u8(0), vcreate_u8(EVERY_BYTE));
    Lanes spread = {{(ByteVector)vqtbl1q_u8(bytes, byte_of_lane),
                     (ByteVector)vqtbl1q_u8(bytes, vaddq_u8(byte_of_lane, vdupq_n_u8(2)))}};
#elif defined LANES_WASM
    v128_t bytes = wasm_u32x4_splat(bits);
    Lanes spread = {
        {(ByteVector)wasm_i8x16_swizzle(bytes, wasm_u64x2_const(0, EVERY_BYTE)),
         (ByteVector)wasm_i8x16_swizzle(bytes, wasm_u64x2_const(2 * EVERY_BYTE, 3 * EVERY_BYTE))}};
#else
    typedef uint64_t Quads __attribute__((vector_size(VECTOR_BYTES)));
    Lanes spread = {
        {(ByteVector)(Quads){(bits & 255) * EVERY_BYTE, (bits >> 8 & 255) * EVERY_BYTE},
         (ByteVector)(Quads){(bits >> 16 & 255) * EVERY_BYTE, (bits >> 24) * EVERY_BYTE}}};
#endif
    Lanes wanted = lanes_load((const uint64_t[]){own_bit, own_bit, own_bit, own_bit});
    return lanes_equal(lanes_and(spread, wanted), wanted);
#endif
}

/* The entry of a table of LOOKUP_SIZE bytes for each lane's index, which must lie in it. */
LANES_INLINE Lanes lanes_lookup(const void *table, Lanes indices) {
#ifdef __AVX2__
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128(table));
    return (Lanes){{(ByteVector)_mm256_shuffle_epi8(entries, (__m256i)indices.part[0])}};
#elif defined LANES_NEON
    uint8x16_t entries = vld1q_u8(table);
    return (Lanes){{(ByteVector)vqtbl1q_u8(entries, (uint8x16_t)indices.part[0]),
                    (ByteVector)vqtbl1q_u8(entries, (uint8x16_t)indices.part[1])}};
#elif defined LANES_WASM
    v128_t entries = wasm_v128_load(table);
    return (Lanes){{(ByteVector)wasm_i8x16_swizzle(entries, (v128_t)indices.part[0]),
                    (ByteVector)wasm_i8x16_swizzle(entries, (v128_t)indices.part[1])}};
#else
    uint8_t bytes[LANES];
    lanes_store(bytes, indices);
    for (int lane = 0; lane < LANES; lane++)
        bytes[lane] = ((const uint8_t *)table)[bytes[lane]];
    return lanes_load(bytes);
#endif
}

/* The sum of the lanes, taken as unsigned. */
LANES_INLINE int lanes_sum(Lanes lanes) {
#if defined __AVX2__
    __m256i quarters = _mm256_sad_epu8((__m256i)lanes.part[0], _mm256_setzero_si256());
    __m128i halves =
        _mm_add_epi64(_mm256_castsi256_si128(quarters), _mm256_extracti128_si256(quarters, 1));
    return _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves)));
#elif defined __SSE2__
    __m128i halves = _mm_add_epi64(_mm_sad_epu8((__m128i)lanes.part[0], _mm_setzero_si128()),
                                   _mm_sad_epu8((__m128i)lanes.part[1], _mm_setzero_si128()));
    return _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves)));
#elif defined LANES_NEON
    return vaddvq_u16(vpadalq_u8(vpaddlq_u8((uint8x16_t)lanes.part[0]), (uint8x16_t)lanes.part[1]));
#elif defined LANES_WASM
    v128_t sums = wasm_u32x4_extadd_pairwise_u16x8(
        wasm_i16x8_add(wasm_u16x8_extadd_pairwise_u8x16((v128_t)lanes.part[0]),
                       wasm_u16x8_extadd_pairwise_u8x16((v128_t)lanes.part[1])));
    sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
    return wasm_i32x4_extract_lane(sums, 0) + wasm_i32x4_extract_lane(sums, 1);
#else
    uint8_t bytes[LANES];
    lanes_store(bytes, lanes);
    int sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += bytes[lane];
    return sum;
#endif
}

/* The least of the lanes, taken as unsigned. */
LANES_INLINE int lanes_least(Lanes lanes) {
#if defined __AVX2__
    __m128i half = _mm_min_epu8(_mm256_castsi256_si128((__m256i)lanes.part[0]),
                                _mm256_extracti128_si256((__m256i)lanes.part[0], 1));
    return (uint8_t)_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
#elif defined LANES_WASM
    v128_t least = wasm_u8x16_min((v128_t)lanes.part[0], (v128_t)lanes.part[1]);
    least = wasm_u8x16_min(least, wasm_i32x4_shuffle(least, least, 2, 3, 0, 1));
    for (int bits = 32; bits >= 8; bits /= 2)
        least = wasm_u8x16_min(least, wasm_u64x2_shr(least, bits));
    return wasm_u8x16_extract_lane(least, 0);
#else
    uint8_t bytes[LANES];
    lanes_store(bytes, lanes);
    uint8_t least = UINT8_MAX;
    for (int lane = 0; lane < LANES; lane++)
        least = bytes[lane] < least ? bytes[lane] : least;
    return least;
#endif
}

/* Writes one lane with a whole vector, so that the next vector load does not stall on it. */
LANES_INLINE void lanes_put_from(void *bytes, int lane, Lanes values) {
#ifdef __AVX512BW__
    __m256i old = (__m256i)lanes_load(bytes).part[0];
    _mm256_storeu_si256(bytes, _mm256_mask_mov_epi8(old, bit(lane), (__m256i)values.part[0]));
#else
    static const int8_t one_lane[2 * LANES] = {[LANES] = -1};
    lanes_store(bytes,
                lanes_select(lanes_load(one_lane + LANES - lane), values, lanes_load(bytes)));
#endif
}

LANES_INLINE void lanes_put(void *bytes, int lane, int value) {
    lanes_put_from(bytes, lane, lanes_splat(value));
}
