#include "search/turns/turn_picker.h"

#include "search/score.h"
#include "src/game/combat.h"

enum { MOST_KILLS = 4, MOST_PUSHES = 2, WORTH_OF_A_MOVE = 15, WORTH_OF_A_DEFENDING_MOVE = 50 };
enum { LEAST_STARTS = 2, MOST_STARTS = 64, MOST_VARIANTS = 256, STARTS_PER_EMPTY_SEED = 4 };

void turn_picker_init(TurnPicker *picker, const Position *position, int ply) {
    move_pool_init(&picker->pool, position);
    picker->ply = ply;
    picker->count = picker->next_seed = 0;
    picker->killed = 0;
}

/* A seed with moves to spare will gain more as it grows, and can still answer a threat. */
static int promise(const Candidate *seed) {
    int spare = MOVES_PER_TURN - seed->plan.count;
    return seed->score + spare * (seed->sharp ? WORTH_OF_A_DEFENDING_MOVE : WORTH_OF_A_MOVE);
}

void turn_picker_add(TurnPicker *picker, SearchThread *thread, Plan plan) {
    Candidate seed = score_turn(thread, picker->pool.position, picker->ply, plan, -SCORE_INFINITE);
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

static void add_attacks(TurnPicker *picker, SearchThread *thread, const Tactics *tactics,
                        UnitSet targets, int most) {
    const Position *position = picker->pool.position;
    for (; targets && most > 0; most--) {
        int target = solver_best_prize(&position->armies[side_other(position->turn.side)], targets);
        targets &= ~bit(target);
        turn_picker_add(picker, thread, tactics->attacks[target]);
    }
}

void turn_picker_add_tactics(TurnPicker *picker, SearchThread *thread, const Tactics *tactics,
                             bool all) {
    picker->killed |= tactics->killed;
    add_attacks(picker, thread, tactics, tactics->killed, all ? MOST_KILLS : 1);
    if (tactics->raids)
        turn_picker_add(picker, thread, tactics->raid);
    if (!all)
        return;
    add_attacks(picker, thread, tactics, tactics->pushed, MOST_PUSHES);
    if (tactics->cut_off)
        turn_picker_add(picker, thread, tactics->cut);
}

/* A kill can be made in many ways, which differ in what they leave open and threaten next. One
 * that took the solver's keenest effort may never be found again, and must not use up the clock. */
static void add_variants(TurnPicker *picker, SearchThread *thread, int count) {
    enum { MOST_MISSES = 4 }; /* in a row */
    for (int misses = 0;
         count > 0 && picker->killed && misses < MOST_MISSES && !thread_stopped(thread); count--) {
        Tactics tactics;
        SolverQuery query = {picker->killed, EFFORT_VARIANT, AIM_EVERY_KILL,
                             random_next(&thread->random)};
        solver_solve(picker->pool.position, query, &tactics);
        add_attacks(picker, thread, &tactics, tactics.killed, MOST_KILLS);
        misses = tactics.killed ? 0 : misses + 1;
        if (misses)
            thread_count_node(thread);
    }
}

void turn_picker_begin(TurnPicker *picker, SearchThread *thread, Annealing annealing) {
    const Params *params = &thread->shared->params;
    add_variants(picker, thread,
                 int_min(annealing.steps / params->steps_per_variant, MOST_VARIANTS));
    picker->starts = int_clamp(annealing.steps * params->start_share / 100 / params->start_steps,
                               LEAST_STARTS, MOST_STARTS);
    picker->grown = 0;
    picker->annealing = annealing;
}

static Candidate next_seed(TurnPicker *picker, SearchThread *thread) {
    int index = picker->grown % STARTS_PER_EMPTY_SEED == 1
                    ? picker->count
                    : picker->next_seed++ % (picker->count + 1);
    return index < picker->count ? picker->seeds[index]
                                 : score_turn(thread, picker->pool.position, picker->ply,
                                              plan_empty(), -SCORE_INFINITE);
}

bool turn_picker_next(TurnPicker *picker, SearchThread *thread, Candidate *candidate) {
    int start_steps = thread->shared->params.start_steps;
    Annealing annealing = picker->annealing;
    if (picker->grown == picker->starts || (picker->grown && thread_stopped(thread))) {
        annealing.steps = int_max(annealing.steps - picker->starts * start_steps, 1);
        *candidate = anneal(thread, &picker->pool, picker->best, annealing);
        return false;
    }
    annealing.steps = start_steps;
    *candidate = anneal(thread, &picker->pool, next_seed(picker, thread), annealing);
    if (!picker->grown++ || candidate->merit > picker->best.merit)
        picker->best = *candidate;
    return true;
}

Candidate turn_picker_best(TurnPicker *picker, SearchThread *thread, Annealing annealing) {
    Candidate candidate;
    turn_picker_begin(picker, thread, annealing);
    while (turn_picker_next(picker, thread, &candidate))
        if (candidate.merit >= annealing.enough)
            break;
    return candidate;
}
