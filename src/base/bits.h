/* Sets of up to 32 things, one bit each. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t bit(int index) {
    return (uint32_t)1 << index;
}

static inline bool bits_have(uint32_t set, int index) {
    return set >> index & 1;
}

static inline int bits_count(uint32_t set) {
#if defined __x86_64__ && !defined __POPCNT__
    /* gcc would call a function, and save every vector register around it. */
    set -= set >> 1 & 0x55555555;
    set = (set & 0x33333333) + (set >> 2 & 0x33333333);
    return (int)(((set + (set >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
#else
    return __builtin_popcount(set);
#endif
}

/* The lowest and the highest member of a set that is not empty. */
static inline int bits_first(uint32_t set) {
    return __builtin_ctz(set);
}

static inline int bits_last(uint32_t set) {
    return 31 - __builtin_clz(set);
}

/* Declares `index` and runs the body for each member that `set` had on entry, lowest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is a name being declared */
#define FOR_EACH_BIT(index, set)                                                                   \
    for (int index##_rest = (int)(set), index = 0;                                                 \
         index##_rest && (index = bits_first((uint32_t)index##_rest), true);                       \
         index##_rest = (int)((uint32_t)index##_rest & ((uint32_t)index##_rest - 1)))
/* NOLINTEND(bugprone-macro-parentheses) */
