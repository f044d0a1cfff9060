/* One thread's part of a search. */
#pragma once

#include "search/budget.h"
#include "search/campaign/campaign.h"
#include "search/core/evaluate.h"
#include "search/experience.h"
#include "search/table.h"

enum { KILLERS = 4, MAX_PLY = MAX_LINE_TURNS - 1 };

/* The same for all threads. */
typedef struct {
    const Weights *weights;
    const Atlas *atlas;
    Campaign campaign;
    Table *table;
    Budget *budget;
    int64_t turn_limit;
    bool heedless; /* overlooks what the enemy can destroy, as the lower levels do at times */
} Mission;

/* How many turns may follow this one: negative past the turn limit, and very many without one. */
static inline int64_t mission_turns_left(const Mission *mission, const Position *position) {
    return mission->turn_limit ? mission->turn_limit - position->turn.number : INT64_MAX;
}

static inline bool mission_is_over(const Mission *mission, const Position *position) {
    return outcome_is_over(position->outcome) || mission_turns_left(mission, position) < 0;
}

typedef struct {
    Evaluator evaluator;
    const Mission *mission;
    Experience *experience;
    Random random;
    int allowance, allowed;             /* the nodes left of those that the budget last allowed */
    int deepest;                        /* ply */
    Plan refutations[MAX_PLY + 1];      /* the latest kill to answer a candidate at each ply */
    Plan killers[MAX_PLY + 1][KILLERS]; /* the latest turns to be best at each ply */
} Worker;

/* Once this holds, the results of searches in progress are not to be trusted. */
static inline bool worker_stopped(const Worker *worker) {
    return worker->allowance <= 0;
}

/* Reports the nodes searched to the budget, and asks for more. */
static inline void worker_check_in(Worker *worker) {
    worker->allowed = budget_spend(worker->mission->budget, worker->allowed - worker->allowance);
    worker->allowance = worker->allowed;
}

/* Puts a turn first among the killers of a ply. */
static inline void killers_note(Plan killers[KILLERS], Plan plan) {
    int place = 0;
    while (place < KILLERS - 1 && plan_key(&killers[place]) != plan_key(&plan))
        place++;
    memmove(killers + 1, killers, place * sizeof *killers);
    killers[0] = plan;
}

static inline void worker_count_node(Worker *worker) {
    if (--worker->allowance == 0)
        worker_check_in(worker);
}
