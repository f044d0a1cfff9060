/* The best turns at the root so far, and the jobs that threads take. Each depth searches the best
 * turns again, the very best first, and then makes new ones. Any thread may call these. */
#pragma once

#include "search/timeman.h"
#include "search/turns/score_turn.h"
#include "src/platform/thread.h"

enum { MAX_ROOT_TURNS = MAX_MULTI_PV + 8 };

/* What a depth buys. It is a doubling of effort, not a turn: longer annealing, more candidates, and
 * every few depths one more turn of look-ahead. */
typedef struct {
    int width, steps; /* how many candidates a node makes, and with how many steps each */
    bool looks_ahead; /* it searches the replies to them */
} NodeEffort;

NodeEffort effort_at(int ply, int depth);

static inline bool effort_looks_ahead(int depth) {
    return depth > DEPTHS_PER_TURN;
}

/* At 0 or less, only kills are searched. */
static inline int effort_reply_depth(int depth) {
    return depth - DEPTHS_PER_TURN;
}

typedef struct {
    int count;
    Plan plans[MAX_LINE_TURNS];
} Pv;

typedef struct {
    Candidate candidate;
    int prefix;   /* which of the search's `search_moves` it goes on from, if there are any */
    uint64_t key; /* of the position that it leads to */
    Pv line;
    int score; /* with one line reported, only an upper bound for the others */
    int depth;
    bool forced;  /* a mate search has found it won or lost, which holds at any depth... */
    bool refuted; /* ...until a defense is found, as one just was */
} RootTurn;

typedef struct {
    int depth;
    bool known;   /* search `turn` again, or else make new turn number `index` */
    bool leading; /* it is one of the turns that are reported */
    int index;
    RootTurn turn;
} RootJob;

typedef struct {
    int lines; /* to be reported */
    int threads;
    int prefixes;
} RootShape;

typedef struct {
    Mutex lock;
    RootShape shape;
    int count;
    RootTurn turns[MAX_ROOT_TURNS]; /* the best first */
    int depth;                      /* being handed out */
    int next_known, known_count, next_new, new_count;
    RootTurn known[MAX_ROOT_TURNS];
    int unfinished[MAX_DEPTH + 2]; /* jobs of each depth, handed out or not */
    int leaders_due[MAX_DEPTH + 2];
    int settled;    /* the greatest depth to which the leading turns have been searched */
    int completed;  /* and to which all jobs are done */
    int difficulty; /* grows when the best score swings */
    _Atomic uint64_t job_nodes[JOB_FATES];
} RootTurns;

void root_turns_init(RootTurns *root, RootShape shape);
void root_turns_destroy(RootTurns *root);

/* False when the time manager allows no more. */
bool root_turns_take_job(RootTurns *root, TimeManager *timeman, RootJob *job);
void root_turns_finish_job(RootTurns *root, const RootJob *job, JobFate fate, uint64_t nodes);

/* The score that a turn has to beat to matter, at a job's depth. */
int root_turns_alpha(RootTurns *root, const RootJob *job);

/* Whether a turn that leads to that position has been searched to this depth. */
bool root_turns_has(RootTurns *root, uint64_t key, int depth);

/* Enters a turn that was searched for a job, or for none if that is NULL. */
void root_turns_enter(RootTurns *root, const RootJob *job, const RootTurn *turn);

/* Copies up to `most` of the turns to be reported, best first, and returns how many. */
int root_turns_leaders(RootTurns *root, RootTurn leaders[], int most);
int root_turns_completed_depth(RootTurns *root);
