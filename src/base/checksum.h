/* Hashes of bytes, the same on every machine. Files store them, so they never change. */
#pragma once

#include "src/base/random.h"
#include "src/base/span.h"

#include <stdint.h>

/* A check against damage: FNV-1a, 32 bits. */
static inline uint32_t checksum_of(Span bytes) {
    uint32_t hash = 2166136261U;
    for (size_t index = 0; index < bytes.length; index++)
        hash = (hash ^ (uint8_t)bytes.start[index]) * 16777619U;
    return hash;
}

/* For telling texts apart. Goes on from `hash`, which may start as 0. */
static inline uint64_t hash_text(uint64_t hash, Span text) {
    for (size_t index = 0; index < text.length; index++)
        hash = random_mix(hash + (unsigned char)text.start[index] + 1);
    return hash;
}
