/* One thread's part of a search. */
#pragma once

#include "search/eval/evaluate.h"
#include "search/params.h"
#include "search/progress/progress.h"
#include "search/timeman.h"
#include "search/tt.h"
#include "search/turns/history.h"
#include "search/turns/score_cache.h"

enum { KILLERS = 4, MAX_PLY = MAX_LINE_TURNS - 1 };

/* The same for all threads. */
typedef struct {
    Params params;
    Progress progress;
    Pressure pressure;
    TranspositionTable *table;
    TimeManager *timeman;
    int64_t turn_limit;
    bool ignores_threats; /* overlooks what the enemy can destroy, as low levels do at times */
} SearchShared;

/* How many turns may follow this one: negative past the turn limit, and very many without one. */
static inline int64_t search_turns_left(const SearchShared *shared, const Position *position) {
    return shared->turn_limit ? shared->turn_limit - position->turn.number : INT64_MAX;
}

static inline bool search_is_over(const SearchShared *shared, const Position *position) {
    return outcome_is_over(position->outcome) || search_turns_left(shared, position) < 0;
}

typedef struct {
    Evaluator evaluator;
    const SearchShared *shared;
    History history;
    ScoreCache cache;
    Random random;
    int allowance, allowed;             /* the nodes left of those that the timeman last allowed */
    uint64_t nodes;                     /* up to the last check-in */
    int deepest;                        /* ply */
    Plan refutations[MAX_PLY + 1];      /* the latest kill to answer a candidate at each ply */
    Plan killers[MAX_PLY + 1][KILLERS]; /* the latest turns to be best at each ply */
} SearchThread;

/* Once this holds, the results of searches in progress are not to be trusted. */
static inline bool thread_stopped(const SearchThread *thread) {
    return thread->allowance <= 0;
}

/* Reports the nodes searched to the timeman, and asks for more. */
static inline void thread_check_in(SearchThread *thread) {
    thread->nodes += (uint64_t)(thread->allowed - thread->allowance);
    thread->allowed = timeman_spend(thread->shared->timeman, thread->allowed - thread->allowance);
    thread->allowance = thread->allowed;
}

/* Puts a turn first among the killers of a ply. */
static inline void killers_note(Plan killers[KILLERS], Plan plan) {
    int place = 0;
    while (place < KILLERS - 1 && plan_key(&killers[place]) != plan_key(&plan))
        place++;
    memmove(killers + 1, killers, place * sizeof *killers);
    killers[0] = plan;
}

static inline void thread_count_node(SearchThread *thread) {
    if (--thread->allowance == 0)
        thread_check_in(thread);
}
