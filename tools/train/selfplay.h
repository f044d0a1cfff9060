/* Plays games to train on. */
#pragma once

#include "search/eval/net.h"
#include "tools/train/team.h"

typedef struct {
    const Net *net, *opponent; /* two different nets play each opening from both sides */
    uint64_t seed;
    int first, games; /* it plays those from the first to the last of so many */
    int nodes;        /* for a turn */
    int branches;     /* short games from the middle of each, which count for no result */
} SelfPlay;

/* For `net`. A game that is broken off goes by its last score. */
typedef struct {
    int wins, draws, losses;
    int64_t turns;
} SelfPlayResult;

/* Adds the games to the file in order, as they end. Each depends on the seed and its number alone.
 * Reports its progress on standard error. */
bool selfplay_run(const SelfPlay *settings, const char *path, Team *team, SelfPlayResult *result,
                  Error *error);
