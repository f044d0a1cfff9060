/* Fits a net to games by stochastic gradient descent, on the processor. */
#pragma once

#include "search/eval/net.h"
#include "tools/train/corpus.h"
#include "tools/train/team.h"

typedef struct {
    int epochs;
    uint64_t seed;
    float rate;  /* of learning, at the start; it falls to zero */
    bool is_new; /* the net has learnt nothing, so its opinions make no targets */
} FitSettings;

/* Shuffles the corpus, and changes only the net's weights. Reports its progress and the held-out
 * losses on standard error. False if no game gave a sample. */
bool fit_net(Net *net, Corpus *corpus, FitSettings settings, Team *team, Error *error);
