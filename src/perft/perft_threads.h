/* The former interface of perft.h. */
#pragma once

#include "src/game/kernel.h"
#include "src/perft/perft.h"

typedef struct {
    const atomic_bool *stop;
    PerftTable *table;
} PerftAids;

typedef struct {
    const GameKernel *kernel;
    const Position *position;
    int depth, threads;
    PerftAids aids;
} PerftOrder;

typedef struct {
    bool (*hear)(void *context, Action action, uint64_t count);
    void *context;
} PerftListener;

static inline bool perft_is_stopped(const PerftAids *aids) {
    return perft_stopped(&(PerftParams){.stop = aids->stop});
}

static inline uint64_t perft_team_count(const PerftOrder *order, PerftListener listener) {
    return perft_run(&(PerftParams){order->position, order->depth, order->threads, order->aids.stop,
                                    order->aids.table, listener.hear, listener.context});
}
