#include "search/turns/score_turn.h"

#include "search/eval/policy.h"
#include "search/score.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"

/* Not a decided score, which takes a search of the defences; but worse than any other. */
enum { COST_OF_ALLOWING_A_WIN = 8000 };

bool score_game_over(const SearchThread *thread, const Position *position, int ply, int *score) {
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return search_is_over(thread->shared, position);
}

/* The kill that answered the last candidate mostly answers the next, which is much like it. */
static inline UnitSet killed_again(const Position *position, Plan refutation, UnitSet shaky) {
    Side waiter = side_other(position->turn.side);
    if (refutation.target == NO_SQUARE ||
        !(army_at(&position->armies[waiter], refutation.target) & shaky))
        return 0;
    Position after;
    make_turn(position, &refutation, &after);
    return position->armies[waiter].alive & ~after.armies[waiter].alive;
}

/* Where a candidate leads. */
typedef struct {
    Position position;
    uint64_t key; /* in the cache */
    bool over;
} Child;

static inline int bonus_of(const SearchThread *thread, const Position *after) {
    Pressure pressure = thread->shared->pressure;
    return pressure.urgency ? pressure_bonus(pressure, after, evaluate_delay(&thread->evaluator))
                            : progress_bonus(&thread->shared->progress, after);
}

/* Evaluates a position, and notes its mover's best kill, or any that brings the candidate's score
 * below `floor`. Returns that kill's victim. */
static inline int evaluate_child(SearchThread *thread, const Child *child, int ply, int floor) {
    Evaluator *evaluator = &thread->evaluator;
    const ArmyFeatures *waiter = &evaluator->features.armies[ROLE_WAITER];
    CachedScore *entry = &thread->cache.scores[child->key % CACHED_SCORES];
    int calm = evaluate(evaluator, &child->position);
    int bonus = ply ? 0 : bonus_of(thread, &child->position);
    int enough = bonus - floor;
    bool quiet = thread->shared->ignores_threats || (!waiter->shaky && !waiter->mortal);
    *entry = (CachedScore){child->key, (int16_t)calm, 0, (int16_t)bonus, quiet};
    if (quiet || calm > enough)
        return NO_UNIT;

    UnitSet killed = killed_again(&child->position, thread->refutations[ply], waiter->shaky);
    Prize prize = evaluate_prize(evaluator, killed);
    entry->solved = calm + prize.score <= enough;
    if (entry->solved) {
        Tactics tactics;
        solver_solve(&child->position,
                     (SolverQuery){waiter->shaky, EFFORT_GLANCE, AIM_BEST_KILL, 0}, &tactics);
        prize = tactics.wins ? (Prize){COST_OF_ALLOWING_A_WIN, NO_UNIT}
                             : evaluate_prize(evaluator, tactics.killed | killed);
        if (prize.victim != NO_UNIT && bits_have(tactics.killed, prize.victim))
            thread->refutations[ply] = tactics.attacks[prize.victim];
    }
    entry->prize = (int16_t)prize.score;
    return prize.victim;
}

/* The candidate has no score yet, unless the game is over. */
static inline Candidate play(SearchThread *thread, const Position *position, int ply, Plan plan,
                             Child *child) {
    make_turn(position, &plan, &child->position);
    thread_count_node(thread);
    int score = 0;
    child->over = score_game_over(thread, &child->position, ply + 1, &score);
    if (child->over)
        return (Candidate){plan, -score, -score, 0, false};
    const SearchShared *shared = thread->shared;
    bool has_bonus = !ply && (shared->pressure.urgency || shared->progress.most);
    child->key = position_key(&child->position) + thread->cache.salt + has_bonus;
    return (Candidate){.plan = plan};
}

static inline bool is_cached(const SearchThread *thread, const Child *child, int floor) {
    const CachedScore *entry = &thread->cache.scores[child->key % CACHED_SCORES];
    return entry->key == child->key &&
           (entry->solved || entry->bonus - entry->calm - entry->prize < floor);
}

static inline Candidate with_score(const SearchThread *thread, const Child *child,
                                   Candidate candidate) {
    const CachedScore *entry = &thread->cache.scores[child->key % CACHED_SCORES];
    candidate.sharp = entry->prize != 0;
    candidate.bonus = entry->bonus;
    if (candidate.sharp && thread->shared->progress.most)
        candidate.bonus = int_min(candidate.bonus, thread->shared->progress.most_at_risk);
    candidate.merit = candidate.score = candidate.bonus - entry->calm - entry->prize;
    return candidate;
}

static inline Candidate play_and_score(SearchThread *thread, const Position *position, int ply,
                                       Plan plan, int floor, Child *child) {
    Candidate candidate = play(thread, position, ply, plan, child);
    if (child->over)
        return candidate;
    if (!is_cached(thread, child, floor))
        evaluate_child(thread, child, ply, floor);
    return with_score(thread, child, candidate);
}

Candidate score_turn(SearchThread *thread, const Position *position, int ply, Plan plan,
                     int floor) {
    Child child;
    return play_and_score(thread, position, ply, plan, floor, &child);
}

Candidate score_against_killers(SearchThread *thread, const Position *position, int ply, Plan plan,
                                int floor) {
    int margin = thread->shared->params.killer_margin;
    Child child;
    Candidate candidate = play_and_score(thread, position, ply, plan, floor - margin, &child);
    if (child.over)
        return candidate;
    candidate.merit += margin;
    const Plan *replies = thread->killers[ply + 1];
    for (int index = 0; index < KILLERS && replies[index].count && candidate.merit >= floor &&
                        !thread_stopped(thread);
         index++) {
        Candidate reply = score_turn(thread, &child.position, ply + 1, replies[index],
                                     candidate.bonus - candidate.merit);
        int bonus = score_is_decided(reply.score) ? 0 : candidate.bonus;
        candidate.merit = int_min(candidate.merit, bonus - reply.score);
    }
    return candidate;
}

static inline void run_policy(const Evaluator *evaluator, const PartialTurn *turn,
                              Extensions *extensions) {
    const Features *features = &evaluator->features;
    MoveList list;
    move_features_extract(turn, evaluator->distances, &list);
    policy_evaluate(&evaluator->net->weights, features, &list, extensions->logits);
    for (extensions->count = 0; extensions->count < list.count; extensions->count++)
        extensions->moves[extensions->count] =
            move_of(&list.moves[extensions->count], &features->armies[ROLE_WAITER]);
}

Candidate score_with_extensions(SearchThread *thread, const Position *position, int ply, Plan plan,
                                Extensions *extensions) {
    Child child;
    Candidate candidate = play(thread, position, ply, plan, &child);
    extensions->count = 0;
    if (child.over)
        return candidate;
    uint64_t key = child.key + plan_key(&candidate.plan);
    CachedExtensions *entry = &thread->cache.extensions[key % CACHED_EXTENSIONS];
    if (entry->key != key || !is_cached(thread, &child, -SCORE_INFINITE)) {
        int victim = evaluate_child(thread, &child, ply, -SCORE_INFINITE);
        entry->key = key;
        entry->extensions.count = 0;
        if (position->turn.move_count + candidate.plan.count < MOVES_PER_TURN)
            run_policy(&thread->evaluator,
                       &(PartialTurn){position, &child.position, &candidate.plan,
                                      &thread->evaluator.features, victim,
                                      !ply && thread->shared->pressure.urgency},
                       &entry->extensions);
    }
    extensions_copy(extensions, &entry->extensions);
    return with_score(thread, &child, candidate);
}
