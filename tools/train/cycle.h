/* The whole loop: play, keep the better net, fit a new one. */
#pragma once

#include "tools/train/fit.h"
#include "tools/train/selfplay.h"

typedef struct {
    SelfPlay play; /* without its nets */
    int generations;
    int window;         /* how many of the folder's latest files a fit reads */
    FitSettings fit;    /* without its files; `is_new` is for the first net */
    const char *folder; /* for the games */
    const char *output; /* gets each net that wins, and the best at the end */
} Cycle;

/* Starts from `best`, and leaves the best net there. */
bool cycle_run(const Cycle *cycle, Net *best, Error *error);
