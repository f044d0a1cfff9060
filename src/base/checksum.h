/* A check against damage to a binary file. */
#pragma once

#include "src/base/span.h"

#include <stdint.h>

/* FNV-1a, 32 bits. */
static inline uint32_t checksum_of(Span bytes) {
    uint32_t hash = 2166136261U;
    for (size_t index = 0; index < bytes.length; index++)
        hash = (hash ^ (uint8_t)bytes.start[index]) * 16777619U;
    return hash;
}
