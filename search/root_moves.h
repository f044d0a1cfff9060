/* The root of a search: the best turns so far, and the work that threads take from it. Each depth
 * searches the best turns again, the very best first, and then grows new ones. Any thread may call
 * these. */
#pragma once

#include "search/alphabeta.h"
#include "src/platform/thread.h"

enum { MAX_ROOT_MOVES = MAX_MULTI_PV + 8 };

typedef struct {
    Candidate candidate;
    Pv line;
    int score; /* only an upper bound below the places that are reported */
    int depth;
} RootMove;

typedef struct {
    int depth;
    bool known;   /* search `candidate`, or else grow a new one from seed `index` */
    bool leading; /* it is one of the turns that are reported */
    int index;
    Candidate candidate;
} Job;

typedef struct {
    Mutex lock;
    int reported; /* how many places need exact scores */
    int count;
    RootMove places[MAX_ROOT_MOVES];
    int depth; /* being handed out */
    int next_known, known_count, next_new, new_count;
    Candidate known[MAX_ROOT_MOVES];
    int unfinished[MAX_DEPTH + 2]; /* jobs of each depth, handed out or not */
    int leaders_due[MAX_DEPTH + 2];
    int settled;    /* the greatest depth to which the leading turns have been searched */
    int completed;  /* and to which all jobs are done */
    int difficulty; /* grows when the best turn changes or its score falls */
} RootMoves;

void root_moves_init(RootMoves *root_moves, int reported);
void root_moves_destroy(RootMoves *root_moves);

/* False when the timeman allows no more. */
bool root_moves_take_job(RootMoves *root_moves, TimeManager *timeman, Job *job);

/* The score that a turn has to beat to be reported, at a job's depth. */
int root_moves_alpha(RootMoves *root_moves, const Job *job);

/* Whether a turn has been searched to this depth. */
bool root_moves_knows(RootMoves *root_moves, const Plan *plan, int depth);

/* Enters a turn that was searched for a job, or for none if that is NULL. */
void root_moves_enter(RootMoves *root_moves, const Job *job, const RootMove *root_move);
void root_moves_finish_job(RootMoves *root_moves, const Job *job);

/* Copies the reported places, best first, and returns how many there are. */
int root_moves_leaders(RootMoves *root_moves, RootMove leaders[MAX_MULTI_PV]);
int root_moves_completed_depth(RootMoves *root_moves);
