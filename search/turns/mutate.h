/* Random changes to a plan, guided by history and the policy. */
#pragma once

#include "search/turns/history.h"

/* What one thread needs to change turns. */
typedef struct {
    History history;
    Random random;
} Mutator;

typedef struct {
    Square from;
    uint8_t unit, count;
    uint8_t cells[MAX_DESTINATIONS];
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
bool mutate(Mutator *mutator, const MovePool *pool, Plan *plan, Move *added) PER_PATH(mutate);

/* Takes out the move that is worst by history among up to four random draws. There must be one. */
void mutate_remove(Mutator *mutator, Side side, Plan *plan, int draws) PER_PATH(mutate_remove);

/* Puts a move into a plan that has room, first or last. */
void mutate_insert(Mutator *mutator, const Position *position, Plan *plan, Move move)
    PER_PATH(mutate_insert);

/* Finds other moves that destroy a plan's target, and fills up with those it had. One move at a
 * time seldom leads from one kill to another. If there are none, the plan stays as it is. */
void mutate_attack(Mutator *mutator, const MovePool *pool, Plan *plan) PER_PATH(mutate_attack);
