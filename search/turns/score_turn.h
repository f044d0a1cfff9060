/* Scores one candidate turn without searching: a node. */
#pragma once

#include "search/base/score.h"
#include "search/eval/pressure.h"

typedef struct {
    Plan plan;
    int score;  /* for the side that plays it */
    int merit;  /* what annealing goes by: the score, unless killers were tried against it */
    int bonus;  /* the part of both that rewards pressing, at the root */
    bool sharp; /* the enemy can answer with a kill or a win */
} Candidate;

/* What a search sets for all its nodes. */
typedef struct {
    Pressure pressure;
    int64_t turn_limit;
    int move_bonus;       /* for each move at the root; it keeps a low level from sitting idle */
    bool ignores_threats; /* overlooks what the enemy can destroy, as low levels do at times */
} Conditions;

/* How many turns may follow this one: negative past the turn limit, and very many without one. */
static inline int64_t turns_left(const Conditions *conditions, const Position *position) {
    return conditions->turn_limit ? conditions->turn_limit - position->turn.number : INT64_MAX;
}

/* Whether the game is over at `ply`, and if so the mover's score. */
static inline bool score_game_over(const Conditions *conditions, const Position *position, int ply,
                                   int *score) {
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return outcome_is_over(position->outcome) || turns_left(conditions, position) < 0;
}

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
    uint64_t key;            /* of the parent and the plan */
    Plan plan;               /* with its moves in an order that is legal */
    int16_t stand_pat, gain; /* the mover's evaluation, and the best kill found so far */
    int16_t bonus;           /* for the turn that led here, if that was the root's */
    bool solved;             /* no greater gain would be found */
} CachedScore;

typedef struct {
    uint64_t key;
    Extensions extensions;
} CachedExtensions;

enum { CACHED_SCORES = 1 << 13, CACHED_EXTENSIONS = 1 << 7 };

/* What one thread needs to score turns. */
typedef struct {
    Evaluator evaluator;
    const Conditions *conditions;
    NodeBudget budget;
    Plan refutations[MAX_PLY + 1];      /* the latest kill to answer a candidate at each ply */
    Plan killers[MAX_PLY + 1][KILLERS]; /* the latest turns to be best at each ply */
    /* Annealing comes back to nearly half its turns. A new salt empties the cache. */
    uint64_t salt;
    CachedScore scores[CACHED_SCORES];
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
