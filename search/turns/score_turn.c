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
    Position position; /* only if it has been played, which a known one need not be */
    bool is_played, over;
    uint64_t key; /* in the cache */
} Child;

static inline uint64_t key_after(const TurnScorer *scorer, Parent parent, const Plan *plan) {
    return parent.key + scorer->salt + plan_key(plan);
}

/* Evaluates a position, and notes its mover's best kill, or any that brings the candidate's score
 * below `floor`. Returns that kill's victim. */
static inline int evaluate_child(TurnScorer *scorer, const Child *child, const Plan *plan, int ply,
                                 int floor) {
    Evaluator *evaluator = &scorer->evaluator;
    const ArmyFeatures *opponent = &evaluator->features.armies[ROLE_OPPONENT];
    CachedScore *entry = &scorer->scores[child->key % CACHED_SCORES];
    int stand_pat = evaluate(evaluator, &child->position);
    const Conditions *conditions = scorer->conditions;
    int bonus = ply ? 0
                    : pressure_bonus(conditions->pressure, evaluator, &child->position) +
                          conditions->move_bonus * plan->count;
    int enough = bonus - floor;
    bool quiet = conditions->ignores_threats || (!opponent->threatened && !opponent->may_be_mated);
    *entry = (CachedScore){child->key, *plan, (int16_t)stand_pat, 0, (int16_t)bonus, quiet};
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
static inline Candidate play(const TurnScorer *scorer, Parent parent, Plan plan, Child *child) {
    make_turn(parent.position, &plan, &child->position);
    int score = 0;
    child->is_played = true;
    child->over = score_game_over(scorer->conditions, &child->position, parent.ply + 1, &score);
    child->key = key_after(scorer, parent, &plan);
    return (Candidate){plan, -score, -score, 0, false};
}

static inline bool is_cached(const TurnScorer *scorer, uint64_t key, int floor) {
    const CachedScore *entry = &scorer->scores[key % CACHED_SCORES];
    return entry->key == key &&
           (entry->solved || entry->bonus - entry->stand_pat - entry->gain < floor);
}

static inline Candidate cached(const TurnScorer *scorer, uint64_t key) {
    const CachedScore *entry = &scorer->scores[key % CACHED_SCORES];
    bool sharp = entry->gain != 0;
    int bonus =
        sharp ? int_min(entry->bonus, scorer->conditions->pressure.most_at_risk) : entry->bonus;
    int score = bonus - entry->stand_pat - entry->gain;
    return (Candidate){entry->plan, score, score, bonus, sharp};
}

static inline Candidate score_child(TurnScorer *scorer, Parent parent, Plan plan, int floor,
                                    Child *child) {
    budget_count_node(&scorer->budget);
    child->key = key_after(scorer, parent, &plan);
    if (!child->is_played && !is_cached(scorer, child->key, floor)) {
        Candidate candidate = play(scorer, parent, plan, child);
        if (child->over)
            return candidate;
        plan = candidate.plan;
    }
    if (!is_cached(scorer, child->key, floor))
        evaluate_child(scorer, child, &plan, parent.ply, floor);
    return cached(scorer, child->key);
}

Candidate score_turn(TurnScorer *scorer, Parent parent, Plan plan, int floor) {
    Child child;
    child.is_played = false;
    return score_child(scorer, parent, plan, floor, &child);
}

/* The merit of a turn with this bonus, if a reply follows. One above `most` may be too low. */
static inline int merit_after(TurnScorer *scorer, Parent after, Plan reply, int bonus, int most) {
    int score = score_turn(scorer, after, reply, bonus - most).score;
    return (score_is_decided(score) ? 0 : bonus) - score;
}

Candidate score_against_killers(TurnScorer *scorer, Parent parent, Plan plan, Hurdle hurdle) {
    Plan *killers = scorer->killers[parent.ply + 1];
    Child child;
    child.is_played = child.over = false;
    if (hurdle.killer_first && killers[0].count) {
        Candidate candidate = play(scorer, parent, plan, &child);
        if (child.over)
            return candidate;
        Parent after = {&child.position, random_mix(child.key), parent.ply + 1};
        candidate.merit = merit_after(scorer, after, killers[0], hurdle.most_bonus, hurdle.floor);
        if (candidate.merit < hurdle.floor)
            return candidate;
        plan = candidate.plan;
    }
    Candidate candidate = score_child(scorer, parent, plan, hurdle.floor - KILLER_MARGIN, &child);
    if (child.over)
        return candidate;
    candidate.merit += KILLER_MARGIN;
    Parent after = {&child.position, random_mix(child.key), parent.ply + 1};
    int strongest = 0;
    for (int index = 0; index < KILLERS_TRIED && killers[index].count &&
                        candidate.merit >= hurdle.floor && !budget_is_spent(&scorer->budget) &&
                        (index < FIRST_KILLERS || candidate.merit > hurdle.record);
         index++) {
        if (!child.is_played)
            play(scorer, parent, candidate.plan, &child);
        int merit = merit_after(scorer, after, killers[index], candidate.bonus, candidate.merit);
        strongest = merit < candidate.merit ? index : strongest;
        candidate.merit = int_min(candidate.merit, merit);
    }
    if (strongest)
        killers_note(killers, killers[strongest]);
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

static inline bool has_extensions(const TurnScorer *scorer, uint64_t key) {
    return scorer->extensions[key % CACHED_EXTENSIONS].key == key &&
           is_cached(scorer, key, -SCORE_INFINITE);
}

Candidate score_with_extensions(TurnScorer *scorer, Parent parent, Plan plan,
                                Extensions *extensions) {
    budget_count_node(&scorer->budget);
    Child child;
    child.key = key_after(scorer, parent, &plan);
    extensions->count = 0;
    if (!has_extensions(scorer, child.key)) {
        Candidate candidate = play(scorer, parent, plan, &child);
        if (child.over)
            return candidate;
        plan = candidate.plan;
    }
    CachedExtensions *entry = &scorer->extensions[child.key % CACHED_EXTENSIONS];
    if (!has_extensions(scorer, child.key)) {
        int victim = evaluate_child(scorer, &child, &plan, parent.ply, -SCORE_INFINITE);
        bool pressing = !parent.ply && pressure_is_felt(scorer->conditions->pressure);
        entry->key = child.key;
        entry->extensions.count = 0;
        if (parent.position->turn.move_count + plan.count < MOVES_PER_TURN)
            run_policy(&scorer->evaluator,
                       &(PartialTurn){parent.position, &child.position, &plan,
                                      &scorer->evaluator.features, victim, pressing},
                       &entry->extensions);
    }
    size_t count = (size_t)(extensions->count = entry->extensions.count);
    memcpy(extensions->moves, entry->extensions.moves, count * sizeof *extensions->moves);
    memcpy(extensions->logits, entry->extensions.logits, count * sizeof *extensions->logits);
    return cached(scorer, child.key);
}
