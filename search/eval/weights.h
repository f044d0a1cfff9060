/* All that training decides. */
#pragma once

#include "search/eval/net.h"

typedef struct {
    int infantry; /* what the score loses with one infantry, on average */
    int16_t value[ROLES][TERMS][TERM_SIZE];
    Net net;
} Weights;

/* The weights that the engine plays with; `marengo-train` writes their file. */
const Weights *weights_shipped(void);

/* A score as users see it, with 100 for an infantry. */
static inline int weights_in_hundredths(const Weights *weights, int score) {
    return score * 100 / weights->infantry;
}
