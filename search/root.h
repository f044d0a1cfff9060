/* The work at the root of a search. */
#pragma once

#include "search/root_moves.h"
#include "search/tactics/solver.h"
#include "search/turns/shared_history.h"

typedef struct {
    const Position *position;
    Tactics tactics;
    bool has_expected;
    Plan expected; /* what an earlier search found best here */
    RootMoves root_moves;
    SharedHistory *shared_history; /* NULL for one thread */
} Root;

/* Solves the position, and puts a first turn on the root_moves whatever the timeman. Returns false
 * if that turn wins, so that there is nothing to search for. */
bool root_open(Root *root, SearchThread *thread) PER_PATH(root_open);

/* Does one job from the root_moves. False when there are no more. */
bool root_work(Root *root, SearchThread *thread) PER_PATH(root_work);
