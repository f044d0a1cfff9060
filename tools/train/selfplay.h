/* Games between two nets. They are both the training data and the match that judges a new net. */
#pragma once

#include "search/eval/net.h"

typedef struct {
    const Net *net, *opponent;
    uint64_t seed;
    int games; /* each opening is played from both sides */
    int nodes; /* for a turn */
    int threads;
    int branches; /* short games from the middle of each, which count for no result */
} SelfPlay;

/* For `net`. A game that is broken off goes by its last score. */
typedef struct {
    int wins, draws, losses;
    int64_t turns;
} SelfPlayResult;

/* Adds each game to the file as it ends. The games depend on the seed and on how long the file was,
 * so a run that is started again plays new ones; they do not depend on the threads. */
bool selfplay_run(const SelfPlay *settings, const char *path, SelfPlayResult *result, Error *error);
