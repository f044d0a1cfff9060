/* What the threads of one search share, what each has for itself, and where the root's turns begin.
 */
#pragma once

#include "search/root_turns.h"
#include "search/tactics/solver.h"
#include "search/tt.h"
#include "search/turns/anneal.h"

/* Where the threads pool what they have learnt of the root, between their jobs. */
typedef struct {
    Mutex lock;
    Plan replies[KILLERS];
    History history; /* only of the units as they stand at the root */
} SharedHistory;

typedef struct {
    const Position *position;
    const SearchLimits *limits;
    Conditions conditions;
    TranspositionTable *table;
    TimeManager timeman;
    Tactics tactics;  /* unused with several `search_moves` */
    Plan expected;    /* what an earlier search found best here, if anything */
    int static_score; /* of the position, with the mover's best kill */
    RootTurns turns;
    atomic_bool threatened; /* a turn has been found to be mated since defenses were sought */
    atomic_bool refuted;    /* a win has been found not to hold since wins were sought */
    SharedHistory shared;   /* unused with one thread */
} Root;

/* In the table. Near the turn limit, the same position is worth less or more with each turn. */
static inline uint64_t root_key_of(const Root *root, const Position *position) {
    int64_t left = turns_left(&root->conditions, position);
    return position_key(position) + (left < MAX_PLY ? random_mix((uint64_t)left + 1) : 0);
}

typedef struct {
    Proposer proposer;
    Root *root;
    int deepest; /* ply */
} Worker;

static inline bool worker_is_stopped(const Worker *worker) {
    return proposer_is_stopped(&worker->proposer);
}

/* Where a root turn's plan is played: the root, or after one of the `search_moves`. */
typedef struct {
    Position position;
    int prefix;
    bool whole; /* the prefix is a whole turn; then the position is before its last action */
    Plan last;  /* and this is that action */
} Start;

void root_start(const Root *root, int prefix, Start *start) PER_PATH(root_start);

/* A candidate as a root turn that is yet to be searched. */
RootTurn root_turn_of(const Start *start, Candidate candidate) PER_PATH(root_turn_of);

/* Solves the position, and enters a turn for each line whatever the limits. Returns false if the
 * first wins, so that there is nothing better to search for. */
bool root_open(Worker *worker) PER_PATH(root_open);

/* Gives the worker's latest refutation and its history to the other threads, and takes theirs. */
void root_share(Worker *worker) PER_PATH(root_share);

/* What a root turn's score, without its bonus, says of who stands better. */
int root_fair_score(const Root *root, int score) PER_PATH(root_fair_score);

/* A root turn and its line, as actions. */
Line root_line(const Root *root, const RootTurn *turn) PER_PATH(root_line);
