/* The root of a search: the best turns so far, and the work that threads take from it. Each depth
 * searches the best turns again, the very best first, and then grows new ones. Any thread may call
 * these. */
#pragma once

#include "search/core/alphabeta.h"

#include <pthread.h>

enum { PODIUM_PLACES = MAX_MULTI_PV + 8 };

typedef struct {
    Candidate candidate;
    Variation line;
    int score; /* only an upper bound below the places that are reported */
    int depth;
} Contender;

typedef struct {
    int depth;
    bool known;   /* search `candidate`, or else grow a new one from seed `index` */
    bool leading; /* it is one of the turns that are reported */
    int index;
    Candidate candidate;
} Job;

typedef struct {
    pthread_mutex_t lock;
    int reported; /* how many places need exact scores */
    int count;
    Contender places[PODIUM_PLACES];
    int depth; /* being handed out */
    int next_known, known_count, next_new, new_count;
    Candidate known[PODIUM_PLACES];
    int unfinished[MAX_DEPTH + 2]; /* jobs of each depth, handed out or not */
    int leaders_due[MAX_DEPTH + 2];
    int settled;    /* the greatest depth to which the leading turns have been searched */
    int completed;  /* and to which all jobs are done */
    int difficulty; /* grows when the best turn changes or its score falls */
} Podium;

void podium_init(Podium *podium, int reported);
void podium_destroy(Podium *podium);

/* False when the budget allows no more. */
bool podium_take_job(Podium *podium, Budget *budget, Job *job);

/* The score that a turn has to beat to be reported, at a job's depth. */
int podium_alpha(Podium *podium, const Job *job);

/* Whether a turn has been searched to this depth. */
bool podium_knows(Podium *podium, const Plan *plan, int depth);

/* Enters a turn that was searched for a job, or for none if that is NULL. */
void podium_enter(Podium *podium, const Job *job, const Contender *contender);
void podium_finish_job(Podium *podium, const Job *job);

/* Copies the reported places, best first, and returns how many there are. */
int podium_leaders(Podium *podium, Contender leaders[MAX_MULTI_PV]);
int podium_completed_depth(Podium *podium);
