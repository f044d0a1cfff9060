/* A hash for telling texts apart, the same on every machine. */
#pragma once

#include "src/base/random.h"
#include "src/base/span.h"

/* Goes on from `hash`, which may start as 0. */
static inline uint64_t hash_text(uint64_t hash, Span text) {
    for (size_t index = 0; index < text.length; index++)
        hash = random_mix(hash + (unsigned char)text.start[index] + 1);
    return hash;
}
