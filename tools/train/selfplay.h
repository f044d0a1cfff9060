/* Games of the engine against itself, as samples to fit to. */
#pragma once

#include "tools/train/samples.h"

/* A game depends only on the weights, the seed, the nodes and its number. */
typedef struct {
    const Weights *weights;
    uint64_t seed, first_game;
    int games;
    int nodes; /* a turn */
} SelfPlay;

typedef struct {
    Samples samples;
    int decided, turns;
    bool failed; /* for lack of memory */
} Harvest;

/* Adds to a harvest that was zeroed at first. Any thread may call. */
void selfplay_run(const SelfPlay *orders, Harvest *harvest);
