/* Random changes to a plan, guided by history. */
#pragma once

#include "search/thread.h"

typedef struct {
    Square from;
    uint8_t unit, count;
    uint8_t cells[MAX_DESTINATIONS];
    int16_t curiosity; /* the gain that is hoped of its untried moves */
} Mover;

/* The moves that a plan can be made of, those that depend on another move included. */
typedef struct {
    const Position *position;
    int room; /* for moves in a plan */
    int count;
    Mover movers[MAX_UNITS];
    int8_t mover_of[MAX_UNITS]; /* each unit's place in `movers`, or -1 */
} MovePool;

void move_pool_init(MovePool *pool, const Position *position) PER_PATH(move_pool_init);

/* Drops a move, or tries to put one in; then it returns true, with the move in `added`. The
 * pool must not be empty. */
bool mutate(SearchThread *thread, const MovePool *pool, Plan *plan, Move *added) PER_PATH(mutate);
