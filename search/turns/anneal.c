#include "search/turns/anneal.h"

#include "search/base/params.h"

enum { TRIED_SLOTS = 2048 };

typedef struct {
    Proposer *proposer;
    const MovePool *pool;
    Parent parent;
    Annealing annealing;
    int steps_left;
    Candidate current, best;
    bool growing; /* the current turn has not yet failed to gain by another move */
    uint16_t tried[TRIED_SLOTS];
} Annealer;

static inline bool try_once(Annealer *annealer, const Plan *plan) {
    uint64_t key = plan_key(plan);
    uint16_t before = annealer->tried[key % TRIED_SLOTS];
    annealer->tried[key % TRIED_SLOTS] = (uint16_t)(key >> 48);
    return before != key >> 48;
}

static inline bool is_done(const Annealer *annealer) {
    return annealer->steps_left <= 0 || annealer->best.merit >= annealer->annealing.enough ||
           proposer_is_stopped(annealer->proposer);
}

static inline Candidate penalised(const Annealing *annealing, Candidate candidate) {
    for (int index = 0; index < annealing->avoided_count; index++)
        if (plan_resembles(&candidate.plan, &annealing->avoided[index]))
            candidate.merit -= RESEMBLANCE_COST;
    return candidate;
}

static inline Candidate score(const Annealer *annealer, Plan plan, int floor) {
    TurnScorer *scorer = &annealer->proposer->scorer;
    if (!annealer->annealing.against_killers)
        return score_turn(scorer, annealer->parent, plan, floor);
    const Candidate *current = &annealer->current;
    int urgency = annealer->parent.ply ? 0 : scorer->conditions->pressure.urgency;
    Hurdle hurdle = {floor, annealer->best.merit, current->merit < current->score + KILLER_MARGIN,
                     current->bonus + urgency * MOST_URGENCY_PER_MOVE / 100};
    return score_against_killers(scorer, annealer->parent, plan, hurdle);
}

/* Scores a plan, and goes on from it if it is good enough. `added` may be NULL. */
static void step(Annealer *annealer, Plan plan, const Move *added) {
    Mutator *mutator = &annealer->proposer->mutator;
    Side side = annealer->pool->position->turn.side;
    Candidate *current = &annealer->current;
    bool fights = current->sharp || current->plan.target != NO_SQUARE;
    int tolerance =
        (fights ? FIGHT_TOLERANCE : TOLERANCE) * annealer->steps_left-- / annealer->annealing.steps;
    int floor = current->merit - random_below(&mutator->random, int_max(tolerance, 0) + 1);
    Candidate next = penalised(&annealer->annealing, score(annealer, plan, floor));
    if (added && !plan_has(&next.plan, *added))
        history_discourage(&mutator->history, side, *added);
    history_learn(&mutator->history, side, &current->plan, &next.plan, next.merit - current->merit);
    if (next.merit < floor)
        return;
    annealer->growing |= next.plan.count != current->plan.count;
    *current = next;
    try_once(annealer, &current->plan);
    if (next.merit > annealer->best.merit)
        annealer->best = next;
}

static void step_at_random(Annealer *annealer, bool of_attack) {
    Plan plan = annealer->current.plan;
    Move added;
    bool adds = false;
    if (of_attack)
        mutate_attack(&annealer->proposer->mutator, annealer->pool, &plan);
    else
        adds = mutate(&annealer->proposer->mutator, annealer->pool, &plan, &added);
    if (try_once(annealer, &plan))
        step(annealer, plan, adds ? &added : NULL);
    else
        annealer->steps_left--;
}

enum { MOVE_NUMBERS = 1024 }; /* at least MAX_MOVES */

/* Turns the logits into keys that sort the moves and name them. */
static inline void rank_extensions(Extensions *extensions) {
    for (int index = 0; index < extensions->count; index++)
        extensions->logits[index] = extensions->logits[index] * MOVE_NUMBERS + index;
}

static inline bool take_best(Extensions *extensions, Move *move) {
    int best = INT32_MIN;
    for (int index = 0; index < extensions->count; index++)
        best = int_max(best, extensions->logits[index]);
    if (best == INT32_MIN)
        return false;
    *move = extensions->moves[(uint32_t)best % MOVE_NUMBERS];
    extensions->logits[(uint32_t)best % MOVE_NUMBERS] = INT32_MIN;
    return true;
}

/* Asks the policy for a move to add to the current turn, or else to put in place of one of its
 * moves, and tries a few. */
static void step_by_policy(Annealer *annealer, int tries) {
    Mutator *mutator = &annealer->proposer->mutator;
    const MovePool *pool = annealer->pool;
    Side side = pool->position->turn.side;
    Plan base = annealer->current.plan;
    bool grows = base.count < pool->room && (annealer->growing || !base.count ||
                                             !random_below(&mutator->random, RUNS_PER_GROWTH));
    annealer->growing = false;
    if (!grows)
        mutate_remove(mutator, side, &base, DRAWS_TO_REPLACE);

    Extensions extensions;
    annealer->steps_left--;
    Candidate shorter =
        score_with_extensions(&annealer->proposer->scorer, annealer->parent, base, &extensions);
    if (!grows && try_once(annealer, &base) && shorter.score > annealer->current.score)
        step(annealer, base, NULL);
    /* The attack is kept even where it fails, since the next move may restore it. */
    shorter.plan.target = base.target;
    history_note_policy(&mutator->history, pool->position, &extensions);
    rank_extensions(&extensions);
    for (Move move; tries > 0 && !is_done(annealer) && take_best(&extensions, &move);) {
        Plan plan = shorter.plan;
        mutate_insert(mutator, pool->position, &plan, move);
        if (!try_once(annealer, &plan))
            continue;
        step(annealer, plan, &move);
        tries--;
    }
    annealer->steps_left -= is_done(annealer) ? 0 : tries;
}

Candidate anneal(Proposer *proposer, const MovePool *pool, Candidate start, Annealing annealing) {
    Annealer annealer = {proposer,
                         pool,
                         parent_at(pool->position, annealing.ply),
                         annealing,
                         pool->count ? annealing.steps : 0,
                         .growing = true};
    start.merit = start.score;
    if (annealing.against_killers)
        start =
            score_against_killers(&proposer->scorer, annealer.parent, start.plan, hurdle_none());
    annealer.best = annealer.current = penalised(&annealing, start);
    try_once(&annealer, &annealer.current.plan);
    int tries = int_max(int_min(annealing.steps / STEPS_PER_TRY, MOST_TRIES), LEAST_TRIES);
    while (!is_done(&annealer)) {
        bool has_room = annealer.growing && annealer.current.plan.count < pool->room;
        bool of_attack = !has_room && annealer.current.plan.target != NO_SQUARE &&
                         random_below(&proposer->mutator.random, 100) < ATTACK_SHARE;
        if (has_room ||
            (!of_attack && random_below(&proposer->mutator.random, 100) >= MUTATION_SHARE))
            step_by_policy(&annealer, tries);
        else
            for (int count = 0; count < tries && !is_done(&annealer); count++)
                step_at_random(&annealer, of_attack);
    }
    return annealer.best;
}
