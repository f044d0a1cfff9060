/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/turns/leaves.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    int merit;  /* what annealing goes by: the score, unless killers were tried against it */
    int bonus;  /* the part of both that rewards pressing, at the root */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* Nodes are granted a few at a time. */
typedef struct {
    int left, granted;
    uint64_t spent;                       /* of the earlier grants */
    int (*ask)(void *context, int spent); /* for the next grant; 0 once the search has to stop */
    void *context;
} NodeBudget;

/* Once this holds, the results of searches in progress are not to be trusted. */
static inline bool budget_is_spent(const NodeBudget *budget) {
    return budget->left <= 0;
}

static inline void budget_renew(NodeBudget *budget) {
    budget->spent += (uint64_t)(budget->granted - budget->left);
    budget->left = budget->granted = budget->ask(budget->context, budget->granted - budget->left);
}

static inline void budget_count_node(NodeBudget *budget) {
    if (budget->left > 0 && --budget->left == 0)
        budget_renew(budget);
}

enum { KILLERS = 4 };

/* Puts a turn first among the killers of a ply. One without moves is left out, and ends the list.
 */
static inline void killers_note(Plan killers[KILLERS], Plan plan) {
    if (!plan.count)
        return;
    int place = 0;
    while (place < KILLERS - 1 && plan_key(&killers[place]) != plan_key(&plan))
        place++;
    memmove(killers + 1, killers, place * sizeof *killers);
    killers[0] = plan;
}

/* A position in which candidates are played. */
typedef struct {
    const Position *position;
    uint64_t key;
    int ply;
} Parent;

static inline Parent parent_at(const Position *position, int ply) {
    return (Parent){position, position_key(position) + (uint64_t)ply, ply};
}

typedef struct {
    uint64_t key;   /* of the parent and the plan */
    uint64_t child; /* the key of the position that they lead to */
    Plan plan;      /* with its moves in an order that is legal */
} CachedTurn;

typedef struct {
    uint64_t key;
    Extensions extensions;
} CachedExtensions;

/* Most turns that come back do so soon, and more would push the net out of the processor's cache.
 */
enum { CACHED_TURNS = 1 << 9, CACHED_EXTENSIONS = 1 << 7 };

/* What one thread needs to score turns. */
typedef struct {
    Evaluator evaluator;
    const Conditions *conditions;
    NodeBudget budget;
    Plan killers[MAX_PLY + 1][KILLERS]; /* the latest turns to be best at each ply */
    /* Annealing comes back to nearly half its turns. A new salt empties the caches. */
    uint64_t salt;
    Leaves leaves;
    CachedTurn turns[CACHED_TURNS];
    CachedExtensions extensions[CACHED_EXTENSIONS];
} TurnScorer;

/* Forgets the last search. The evaluator and the budget are the caller's to set. */
void turn_scorer_reset(TurnScorer *scorer, const Conditions *conditions)
    PER_PATH(turn_scorer_reset);

/* Plays a plan and scores the result: the evaluation, less what the solver
 * proves that the enemy can destroy. A score below `floor` may be too high. */
Candidate score_turn(TurnScorer *scorer, Parent parent, Plan plan, int floor) PER_PATH(score_turn);

/* How exactly annealing needs to know a turn's merit. */
typedef struct {
    int floor;  /* one below this may be too high */
    int record; /* so may one up to this, since only the first killers are tried for it */
    /* A killer holds the merit down, and so is likelier to reject the turn than its score is. Then
     * a turn that falls short even with this bonus gets no score. */
    bool killer_first;
    int most_bonus;
} Hurdle;

static inline Hurdle hurdle_none(void) {
    return (Hurdle){.floor = -SCORE_INFINITE, .record = -SCORE_INFINITE};
}

/* The same, but its merit is the worst that comes of the next ply's killers, up to a little above
 * its score. That killer becomes the first. */
Candidate score_against_killers(TurnScorer *scorer, Parent parent, Plan plan, Hurdle hurdle)
    PER_PATH(score_against_killers);

/* As score_turn without a floor. There are no extensions to a full turn, or to one that ends the
 * game. */
Candidate score_with_extensions(TurnScorer *scorer, Parent parent, Plan plan,
                                Extensions *extensions) PER_PATH(score_with_extensions);
