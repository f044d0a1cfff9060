/* The work at the root of a search. */
#pragma once

#include "search/root_moves.h"
#include "search/tactics/solver.h"
#include "search/turns/shared_history.h"

typedef struct {
    const Position *position;
    const SearchLimits *limits;
    Tactics tactics; /* these two are unused with `search_moves` */
    Plan expected;   /* what an earlier search found best here, if anything */
    RootMoves moves;
    atomic_bool threatened; /* a turn has been found to lose to a raid since defenses were sought */
    atomic_bool refuted;    /* a win has been found not to hold since wins were sought */
    SharedHistory *shared_history; /* NULL for one thread */
} Root;

/* Solves the position, and enters a turn for each line whatever the limits. Returns false if the
 * first wins, so that there is nothing better to search for. */
bool root_open(Root *root, SearchThread *thread) PER_PATH(root_open);

/* Does one job. False when there are no more. */
bool root_work(Root *root, SearchThread *thread) PER_PATH(root_work);

/* A root move and its line, as actions. */
Line root_line(const Root *root, const RootMove *move) PER_PATH(root_line);
