/* Fits a net to files of games by stochastic gradient descent, on the processor. */
#pragma once

#include "search/eval/net.h"
#include "tools/train/game_files.h"

typedef struct {
    FileList files;
    int epochs;
    int threads; /* the result does not depend on them */
    uint64_t seed;
    float rate;  /* of learning, at the start */
    bool is_new; /* the net has learnt nothing, so its opinions make no targets */
} FitSettings;

/* Reports its progress and the held-out losses on standard error. It reads a thousand games at
 * a time, however many there are. On failure the net is unchanged. */
bool fit_net(Net *net, const FitSettings *settings, Error *error);
