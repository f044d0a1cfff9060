/* The work at the root of a search. */
#pragma once

#include "search/core/solver.h"
#include "search/exchange.h"
#include "search/podium.h"

typedef struct {
    const Position *position;
    Tactics tactics;
    bool has_expected;
    Plan expected; /* what an earlier search found best here */
    Podium podium;
    Exchange *exchange; /* NULL for one thread */
} Root;

/* Solves the position, and puts a first turn on the podium whatever the budget. Returns false if
 * that turn wins, so that there is nothing to search for. */
bool root_open(Root *root, Worker *worker) PER_PATH(root_open);

/* Does one job from the podium. False when there are no more. */
bool root_work(Root *root, Worker *worker) PER_PATH(root_work);
