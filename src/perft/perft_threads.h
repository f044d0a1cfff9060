/* Perft on several threads, with a count for each first action. */
#pragma once

#include "src/game/kernel.h"

typedef struct {
    const GameKernel *kernel; /* unused: the position gives the path */
    const Position *position;
    int depth;
    int threads; /* the caller's among them; fewer work if the system refuses some */
    PerftAids aids;
} PerftOrder;

/* Hears each legal action's count in the order of the list, on one thread at a time. It hears none
 * that was stopped or has overflowed, nor any after that, and ends the work by returning false. */
typedef struct {
    bool (*hear)(void *context, Action action, uint64_t count); /* may be NULL */
    void *context;
} PerftListener;

/* What perft_count returns. It means nothing if the listener ended the work. */
uint64_t perft_team_count(const PerftOrder *order, PerftListener listener);

/* The number of sequences of `depth` legal actions, on the caller's thread. */
uint64_t position_perft(const Position *position, int depth);
