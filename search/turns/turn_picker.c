#include "search/turns/turn_picker.h"

#include "src/game/combat.h"

void turn_picker_init(TurnPicker *picker, const Position *position, int ply) {
    move_pool_init(&picker->pool, position);
    picker->parent = parent_at(position, ply);
    picker->count = picker->next_seed = 0;
    picker->killed = 0;
}

/* A seed with moves to spare will gain more as it grows, and can still answer a threat. */
static int promise(const Candidate *seed) {
    int spare = MOVES_PER_TURN - seed->plan.count;
    return seed->score + spare * (seed->sharp ? WORTH_OF_A_DEFENDING_MOVE : WORTH_OF_A_MOVE);
}

void turn_picker_add(TurnPicker *picker, Proposer *proposer, Plan plan) {
    Candidate seed = score_turn(&proposer->scorer, picker->parent, plan, -SCORE_INFINITE);
    for (int index = 0; index < picker->count; index++)
        if (plan_key(&picker->seeds[index].plan) == plan_key(&seed.plan))
            return;
    if (picker->count == MAX_SEEDS && promise(&seed) <= promise(&picker->seeds[MAX_SEEDS - 1]))
        return;
    int slot = int_min(picker->count, MAX_SEEDS - 1);
    picker->count = slot + 1;
    for (; slot > 0 && promise(&picker->seeds[slot - 1]) < promise(&seed); slot--)
        picker->seeds[slot] = picker->seeds[slot - 1];
    picker->seeds[slot] = seed;
}

static void add_attacks(TurnPicker *picker, Proposer *proposer, const Tactics *tactics,
                        UnitSet targets, int most) {
    const Position *position = picker->pool.position;
    for (; targets && most > 0; most--) {
        int target =
            solver_best_victim(&position->armies[side_other(position->turn.side)], targets);
        targets &= ~bit(target);
        turn_picker_add(picker, proposer, tactics->attacks[target]);
    }
}

void turn_picker_add_tactics(TurnPicker *picker, Proposer *proposer, const Tactics *tactics,
                             bool all) {
    picker->killed |= tactics->killed;
    add_attacks(picker, proposer, tactics, tactics->killed, all ? MOST_KILLS : 1);
    if (tactics->raids)
        turn_picker_add(picker, proposer, tactics->raid);
    if (!all)
        return;
    add_attacks(picker, proposer, tactics, tactics->pushed, MOST_PUSHES);
    if (tactics->cut_off)
        turn_picker_add(picker, proposer, tactics->cut);
}

/* A kill can be made in many ways, which differ in what they leave open and threaten next. One
 * that took the solver's highest effort may never be found again, and must not use up the clock. */
static void add_variants(TurnPicker *picker, Proposer *proposer, int count) {
    for (int misses = 0;
         count > 0 && picker->killed && misses < MOST_MISSES && !proposer_is_stopped(proposer);
         count--) {
        Tactics tactics;
        SolverQuery query = {picker->killed, EFFORT_VARIANT, AIM_EVERY_KILL,
                             random_next(&proposer->mutator.random)};
        solver_solve(picker->pool.position, query, &tactics);
        add_attacks(picker, proposer, &tactics, tactics.killed, MOST_KILLS);
        misses = tactics.killed ? 0 : misses + 1;
        if (misses)
            budget_count_node(&proposer->scorer.budget);
    }
}

void turn_picker_begin(TurnPicker *picker, Proposer *proposer, Annealing annealing) {
    add_variants(picker, proposer, int_min(annealing.steps / STEPS_PER_VARIANT, MOST_VARIANTS));
    picker->starts =
        int_clamp(annealing.steps * START_SHARE / 100 / START_STEPS, LEAST_STARTS, MOST_STARTS);
    picker->grown = 0;
    picker->annealing = annealing;
}

static Candidate next_seed(TurnPicker *picker, Proposer *proposer) {
    int index = picker->grown % STARTS_PER_EMPTY_SEED == 1
                    ? picker->count
                    : picker->next_seed++ % (picker->count + 1);
    return index < picker->count
               ? picker->seeds[index]
               : score_turn(&proposer->scorer, picker->parent, plan_empty(), -SCORE_INFINITE);
}

bool turn_picker_next(TurnPicker *picker, Proposer *proposer, Candidate *candidate) {
    Annealing annealing = picker->annealing;
    if (picker->grown == picker->starts || (picker->grown && proposer_is_stopped(proposer))) {
        annealing.steps = int_max(annealing.steps - picker->starts * START_STEPS, 1);
        *candidate = anneal(proposer, &picker->pool, picker->best, annealing);
        return false;
    }
    annealing.steps = START_STEPS;
    *candidate = anneal(proposer, &picker->pool, next_seed(picker, proposer), annealing);
    if (!picker->grown++ || candidate->merit > picker->best.merit)
        picker->best = *candidate;
    return true;
}

Candidate turn_picker_best(TurnPicker *picker, Proposer *proposer, Annealing annealing) {
    Candidate candidate;
    turn_picker_begin(picker, proposer, annealing);
    while (turn_picker_next(picker, proposer, &candidate))
        if (candidate.merit >= annealing.enough)
            break;
    return candidate;
}
