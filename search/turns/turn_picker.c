#include "search/turns/turn_picker.h"

#include "search/score.h"
#include "src/game/combat.h"

enum { MOST_KILLS = 4, MOST_PUSHES = 2, WORTH_OF_A_MOVE = 15, WORTH_OF_A_DEFENDING_MOVE = 50 };

void turn_picker_init(TurnPicker *picker, const Position *position, int ply) {
    move_pool_init(&picker->pool, position);
    picker->ply = ply;
    picker->count = 0;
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
    add_attacks(picker, thread, tactics, tactics->killed, all ? MOST_KILLS : 1);
    if (tactics->raids)
        turn_picker_add(picker, thread, tactics->raid);
    if (!all)
        return;
    add_attacks(picker, thread, tactics, tactics->pushed, MOST_PUSHES);
    if (tactics->cut_off)
        turn_picker_add(picker, thread, tactics->cut);
}

Candidate turn_picker_grow(const TurnPicker *picker, SearchThread *thread, int index,
                           Annealing annealing) {
    const MovePool *pool = &picker->pool;
    Candidate seed = index < picker->count ? picker->seeds[index]
                                           : score_turn(thread, pool->position, picker->ply,
                                                        plan_empty(), -SCORE_INFINITE);
    return anneal(thread, pool, seed, annealing);
}
