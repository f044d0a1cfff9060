#include "search/turns/score_turn.h"

#include "search/base/score.h"
#include "search/eval/policy.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"

void turn_scorer_reset(TurnScorer *scorer, const Conditions *conditions) {
    scorer->conditions = conditions;
    scorer->salt = random_mix(scorer->salt + 1);
    for (int ply = 0; ply <= MAX_PLY; ply++) {
        scorer->refutations[ply] = plan_empty();
        for (int index = 0; index < KILLERS; index++)
            scorer->killers[ply][index] = plan_empty();
    }
}

/* The kill that answered the last candidate mostly answers the next, which is much like it. */
static inline UnitSet killed_again(const Position *position, Plan refutation, UnitSet threatened) {
    Side opponent = side_other(position->turn.side);
    if (refutation.target == NO_SQUARE ||
        !(army_at(&position->armies[opponent], refutation.target) & threatened))
        return 0;
    Position after;
    make_turn(position, &refutation, &after);
    return position->armies[opponent].alive & ~after.armies[opponent].alive;
}

/* Where a candidate leads. */
typedef struct {
    Position position;
    uint64_t key; /* in the cache */
    bool over;
} Child;

static inline int bonus_of(const TurnScorer *scorer, const Position *after) {
    Pressure pressure = scorer->conditions->pressure;
    return pressure.urgency ? pressure_bonus(pressure, after, evaluate_delay(&scorer->evaluator))
                            : progress_bonus(&scorer->conditions->progress, after);
}

/* Evaluates a position, and notes its mover's best kill, or any that brings the candidate's score
 * below `floor`. Returns that kill's victim. */
static inline int evaluate_child(TurnScorer *scorer, const Child *child, int ply, int floor) {
    Evaluator *evaluator = &scorer->evaluator;
    const ArmyFeatures *opponent = &evaluator->features.armies[ROLE_OPPONENT];
    CachedScore *entry = &scorer->scores[child->key % CACHED_SCORES];
    int stand_pat = evaluate(evaluator, &child->position);
    int bonus = ply ? 0 : bonus_of(scorer, &child->position);
    int enough = bonus - floor;
    bool quiet =
        scorer->conditions->ignores_threats || (!opponent->threatened && !opponent->may_be_mated);
    *entry = (CachedScore){child->key, (int16_t)stand_pat, 0, (int16_t)bonus, quiet};
    if (quiet || stand_pat > enough)
        return NO_UNIT;

    UnitSet killed = killed_again(&child->position, scorer->refutations[ply], opponent->threatened);
    Gain gain = evaluate_gain(evaluator, killed);
    entry->solved = stand_pat + gain.score <= enough;
    if (entry->solved) {
        Tactics tactics;
        solver_solve(&child->position,
                     (SolverQuery){opponent->threatened, EFFORT_LOW, AIM_BEST_KILL, 0}, &tactics);
        gain = tactics.wins ? (Gain){COST_OF_ALLOWING_A_WIN, NO_UNIT}
                            : evaluate_gain(evaluator, tactics.killed | killed);
        if (gain.victim != NO_UNIT && bits_have(tactics.killed, gain.victim))
            scorer->refutations[ply] = tactics.attacks[gain.victim];
    }
    entry->gain = (int16_t)gain.score;
    return gain.victim;
}

/* The candidate has no score yet, unless the game is over. */
static inline Candidate play(TurnScorer *scorer, const Position *position, int ply, Plan plan,
                             Child *child) {
    make_turn(position, &plan, &child->position);
    budget_count_node(&scorer->budget);
    int score = 0;
    child->over = score_game_over(scorer->conditions, &child->position, ply + 1, &score);
    if (child->over)
        return (Candidate){plan, -score, -score, 0, false};
    const Conditions *conditions = scorer->conditions;
    bool has_bonus = !ply && (conditions->pressure.urgency || conditions->progress.most);
    child->key = position_key(&child->position) + scorer->salt + has_bonus;
    return (Candidate){.plan = plan};
}

static inline bool is_cached(const TurnScorer *scorer, const Child *child, int floor) {
    const CachedScore *entry = &scorer->scores[child->key % CACHED_SCORES];
    return entry->key == child->key &&
           (entry->solved || entry->bonus - entry->stand_pat - entry->gain < floor);
}

static inline Candidate with_score(const TurnScorer *scorer, const Child *child,
                                   Candidate candidate) {
    const CachedScore *entry = &scorer->scores[child->key % CACHED_SCORES];
    candidate.sharp = entry->gain != 0;
    candidate.bonus = entry->bonus;
    if (candidate.sharp && scorer->conditions->progress.most)
        candidate.bonus = int_min(candidate.bonus, scorer->conditions->progress.most_at_risk);
    candidate.merit = candidate.score = candidate.bonus - entry->stand_pat - entry->gain;
    return candidate;
}

static inline Candidate play_and_score(TurnScorer *scorer, const Position *position, int ply,
                                       Plan plan, int floor, Child *child) {
    Candidate candidate = play(scorer, position, ply, plan, child);
    if (child->over)
        return candidate;
    if (!is_cached(scorer, child, floor))
        evaluate_child(scorer, child, ply, floor);
    return with_score(scorer, child, candidate);
}

Candidate score_turn(TurnScorer *scorer, const Position *position, int ply, Plan plan, int floor) {
    Child child;
    return play_and_score(scorer, position, ply, plan, floor, &child);
}

Candidate score_against_killers(TurnScorer *scorer, const Position *position, int ply, Plan plan,
                                int floor) {
    Child child;
    Candidate candidate =
        play_and_score(scorer, position, ply, plan, floor - KILLER_MARGIN, &child);
    if (child.over)
        return candidate;
    candidate.merit += KILLER_MARGIN;
    const Plan *replies = scorer->killers[ply + 1];
    for (int index = 0; index < KILLERS_TRIED && replies[index].count && candidate.merit >= floor &&
                        !budget_is_spent(&scorer->budget);
         index++) {
        Candidate reply = score_turn(scorer, &child.position, ply + 1, replies[index],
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
            move_of(&list.moves[extensions->count], &features->armies[ROLE_OPPONENT]);
}

Candidate score_with_extensions(TurnScorer *scorer, const Position *position, int ply, Plan plan,
                                Extensions *extensions) {
    Child child;
    Candidate candidate = play(scorer, position, ply, plan, &child);
    extensions->count = 0;
    if (child.over)
        return candidate;
    uint64_t key = child.key + plan_key(&candidate.plan);
    CachedExtensions *entry = &scorer->extensions[key % CACHED_EXTENSIONS];
    if (entry->key != key || !is_cached(scorer, &child, -SCORE_INFINITE)) {
        int victim = evaluate_child(scorer, &child, ply, -SCORE_INFINITE);
        entry->key = key;
        entry->extensions.count = 0;
        if (position->turn.move_count + candidate.plan.count < MOVES_PER_TURN)
            run_policy(&scorer->evaluator,
                       &(PartialTurn){position, &child.position, &candidate.plan,
                                      &scorer->evaluator.features, victim,
                                      !ply && scorer->conditions->pressure.urgency},
                       &entry->extensions);
    }
    size_t count = (size_t)(extensions->count = entry->extensions.count);
    memcpy(extensions->moves, entry->extensions.moves, count * sizeof *extensions->moves);
    memcpy(extensions->logits, entry->extensions.logits, count * sizeof *extensions->logits);
    return with_score(scorer, &child, candidate);
}
