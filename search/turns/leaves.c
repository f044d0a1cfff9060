#include "search/turns/leaves.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"

/* The kill that answered the last candidate mostly answers the next, which is much like it. One
 * that ends the game is left to the solver. */
static inline UnitSet killed_again(const Position *position, Plan refutation, UnitSet threatened) {
    Side opponent = side_other(position->turn.side);
    if (refutation.target == NO_SQUARE ||
        !(army_at(&position->armies[opponent], refutation.target) & threatened))
        return 0;
    Position after;
    make_turn(position, &refutation, &after);
    return outcome_is_over(after.outcome)
               ? 0
               : position->armies[opponent].alive & ~after.armies[opponent].alive;
}

/* The mover's best kill, given one that is known. The solver would find that one again. */
static inline Gain solve(Leaves *leaves, const Evaluator *evaluator, LeafQuery query, Gain known) {
    UnitSet targets = evaluator->features.armies[ROLE_OPPONENT].threatened;
    FOR_EACH_BIT (unit, known.score ? targets : 0)
        if (evaluate_gain(evaluator, bit(unit)).score <= known.score + BETTER_KILL)
            targets &= ~bit(unit);
    Tactics tactics;
    solver_solve(query.position, (SolverQuery){targets, EFFORT_LOW, AIM_BEST_KILL, 0}, &tactics);
    if (tactics.wins)
        return (Gain){COST_OF_ALLOWING_A_WIN, NO_UNIT};
    if (!tactics.killed)
        return known;
    Gain gain = evaluate_gain(evaluator, tactics.killed);
    leaves->refutations[query.ply] = tactics.attacks[gain.victim];
    return gain;
}

const Leaf *leaves_score(Leaves *leaves, Evaluator *evaluator, const Conditions *conditions,
                         LeafQuery query) {
    const Position *position = query.position;
    const ArmyFeatures *army = &evaluator->features.armies[ROLE_OPPONENT];
    int score = -evaluate(evaluator, position);
    int bonus = query.ply ? 0 : pressure_bonus(conditions->pressure, evaluator, position);
    int margin = score + bonus - query.floor;
    bool is_solved = conditions->ignores_threats || (!army->threatened && !army->may_be_mated);
    Gain gain = {0, NO_UNIT};
    if (!is_solved && margin >= 0) {
        UnitSet killed = killed_again(position, leaves->refutations[query.ply], army->threatened);
        gain = evaluate_gain(evaluator, killed);
        is_solved = gain.score <= margin;
        if (is_solved)
            gain = solve(leaves, evaluator, query, gain);
    }
    Square victim = gain.victim == NO_UNIT
                        ? NO_SQUARE
                        : square_at(army->row[gain.victim], army->column[gain.victim]);
    Leaf *leaf = &leaves->cache[query.key % CACHED_LEAVES];
    *leaf = (Leaf){(uint32_t)(query.key >> 32),
                   (int16_t)(score - gain.score),
                   (int16_t)bonus,
                   victim,
                   gain.score != 0,
                   is_solved};
    return leaf;
}
