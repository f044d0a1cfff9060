#include "search/turns/score_turn.h"

#include "search/eval/policy.h"
#include "search/tactics/make_turn.h"

void turn_scorer_reset(TurnScorer *scorer, const Conditions *conditions) {
    scorer->conditions = conditions;
    scorer->salt = random_mix(scorer->salt + 1);
    for (int ply = 0; ply <= MAX_PLY; ply++) {
        scorer->leaves.refutations[ply] = plan_empty();
        for (int index = 0; index < KILLERS; index++)
            scorer->killers[ply][index] = plan_empty();
    }
}

/* A turn, and where it leads. */
typedef struct {
    Position position; /* only if it has been played, which a known one need not be */
    Plan plan;
    uint64_t key; /* of the position, as a parent has it */
    bool is_played, is_over;
    int result; /* the turn's score, if the game is over */
} Child;

static inline uint64_t key_of_turn(const TurnScorer *scorer, Parent parent, const Plan *plan) {
    return parent.key + scorer->salt + plan_key(plan);
}

static inline void play(TurnScorer *scorer, Parent parent, Child *child) {
    make_turn(parent.position, &child->plan, &child->position);
    child->is_played = true;
    child->is_over =
        score_game_over(scorer->conditions, &child->position, parent.ply + 1, &child->result);
    child->result = -child->result;
    if (child->is_over)
        return;
    uint64_t key = key_of_turn(scorer, parent, &child->plan);
    CachedTurn *turn = &scorer->turns[key % CACHED_TURNS];
    if (turn->key != key)
        *turn = (CachedTurn){key, parent_at(&child->position, parent.ply + 1).key, child->plan};
    child->key = turn->child;
}

/* Finds where a plan leads, and plays it only if that is not known. */
static inline void follow(TurnScorer *scorer, Parent parent, Plan plan, Child *child) {
    uint64_t key = key_of_turn(scorer, parent, &plan);
    const CachedTurn *turn = &scorer->turns[key % CACHED_TURNS];
    child->is_played = child->is_over = false;
    child->plan = turn->key == key ? turn->plan : plan;
    child->key = turn->child;
    if (turn->key != key)
        play(scorer, parent, child);
}

static inline const Position *position_of(Parent parent, Child *child) {
    if (!child->is_played)
        make_turn(parent.position, &child->plan, &child->position);
    child->is_played = true;
    return &child->position;
}

static inline Parent parent_of_replies(Parent parent, Child *child) {
    return (Parent){position_of(parent, child), child->key, parent.ply + 1};
}

static inline const Leaf *evaluate_child(TurnScorer *scorer, Parent parent, Child *child,
                                         int floor) {
    return leaves_score(
        &scorer->leaves, &scorer->evaluator, scorer->conditions,
        (LeafQuery){position_of(parent, child), child->key + scorer->salt, parent.ply, floor});
}

static inline Candidate score_child(TurnScorer *scorer, Parent parent, Child *child, int floor) {
    const Conditions *conditions = scorer->conditions;
    budget_count_node(&scorer->budget);
    if (child->is_over)
        return (Candidate){child->plan, child->result, child->result, 0, false};
    int bonus = parent.ply ? 0 : conditions->move_bonus * child->plan.count;
    const Leaf *leaf = leaves_find(&scorer->leaves, child->key + scorer->salt, floor - bonus);
    if (!leaf)
        leaf = evaluate_child(scorer, parent, child, floor - bonus);
    bonus += leaf->bonus;
    if (leaf->sharp)
        bonus = int_min(bonus, conditions->pressure.most_at_risk);
    return (Candidate){child->plan, leaf->score + bonus, leaf->score + bonus, bonus, leaf->sharp};
}

Candidate score_turn(TurnScorer *scorer, Parent parent, Plan plan, int floor) {
    Child child;
    follow(scorer, parent, plan, &child);
    return score_child(scorer, parent, &child, floor);
}

/* The merit of a turn with this bonus, if a reply follows. One above `most` may be too low. */
static inline int merit_after(TurnScorer *scorer, Parent after, Plan reply, int bonus, int most) {
    int score = score_turn(scorer, after, reply, bonus - most).score;
    return (score_is_decided(score) ? 0 : bonus) - score;
}

Candidate score_against_killers(TurnScorer *scorer, Parent parent, Plan plan, Hurdle hurdle) {
    Plan *killers = scorer->killers[parent.ply + 1];
    Child child;
    follow(scorer, parent, plan, &child);
    if (child.is_over)
        return score_child(scorer, parent, &child, hurdle.floor);
    if (hurdle.killer_first && killers[0].count) {
        int merit = merit_after(scorer, parent_of_replies(parent, &child), killers[0],
                                hurdle.most_bonus, hurdle.floor);
        if (merit < hurdle.floor)
            return (Candidate){.plan = child.plan, .merit = merit};
    }
    Candidate candidate = score_child(scorer, parent, &child, hurdle.floor - KILLER_MARGIN);
    candidate.merit += KILLER_MARGIN;
    int strongest = 0;
    for (int index = 0; index < KILLERS_TRIED && killers[index].count &&
                        candidate.merit >= hurdle.floor && !budget_is_spent(&scorer->budget) &&
                        (index < FIRST_KILLERS || candidate.merit > hurdle.record);
         index++) {
        int merit = merit_after(scorer, parent_of_replies(parent, &child), killers[index],
                                candidate.bonus, candidate.merit);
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

/* The policy needs the features of the position, and the enemy's best kill. */
static inline void find_extensions(TurnScorer *scorer, Parent parent, Child *child,
                                   Extensions *extensions) {
    Evaluator *evaluator = &scorer->evaluator;
    const Position *position = position_of(parent, child);
    const Leaf *leaf = leaves_find(&scorer->leaves, child->key + scorer->salt, -SCORE_INFINITE);
    if (leaf)
        evaluate_features(evaluator, position);
    else
        leaf = evaluate_child(scorer, parent, child, -SCORE_INFINITE);
    const Army *army = &position->armies[parent.position->turn.side];
    int victim = leaf->victim == NO_SQUARE ? NO_UNIT : army_unit_at(army, leaf->victim);
    bool pressing = !parent.ply && pressure_is_felt(scorer->conditions->pressure);
    run_policy(evaluator,
               &(PartialTurn){parent.position, position, &child->plan, &evaluator->features, victim,
                              pressing},
               extensions);
}

Candidate score_with_extensions(TurnScorer *scorer, Parent parent, Plan plan,
                                Extensions *extensions) {
    Child child;
    follow(scorer, parent, plan, &child);
    extensions->count = 0;
    if (!child.is_over && parent.position->turn.move_count + child.plan.count < MOVES_PER_TURN) {
        uint64_t key = key_of_turn(scorer, parent, &child.plan);
        CachedExtensions *entry = &scorer->extensions[key % CACHED_EXTENSIONS];
        if (entry->key != key)
            find_extensions(scorer, parent, &child, &entry->extensions);
        entry->key = key;
        size_t count = (size_t)(extensions->count = entry->extensions.count);
        memcpy(extensions->moves, entry->extensions.moves, count * sizeof *extensions->moves);
        memcpy(extensions->logits, entry->extensions.logits, count * sizeof *extensions->logits);
    }
    return score_child(scorer, parent, &child, -SCORE_INFINITE);
}
