#include "search/core/menu.h"

#include "search/score.h"
#include "src/game/core/combat.h"

enum { MOST_KILLS = 4, MOST_PUSHES = 2, WORTH_OF_A_MOVE = 15, WORTH_OF_A_DEFENDING_MOVE = 50 };

void menu_init(Menu *menu, const Position *position, int ply) {
    repertoire_init(&menu->repertoire, position);
    menu->ply = ply;
    menu->count = 0;
}

/* A seed with moves to spare will gain more as it grows, and can still answer a threat. */
static int promise(const Candidate *seed) {
    int spare = MOVES_PER_TURN - seed->plan.count;
    return seed->score + spare * (seed->sharp ? WORTH_OF_A_DEFENDING_MOVE : WORTH_OF_A_MOVE);
}

void menu_add(Menu *menu, Worker *worker, Plan plan) {
    Candidate seed =
        judge_plan(worker, menu->repertoire.position, menu->ply, plan, -SCORE_INFINITE);
    for (int index = 0; index < menu->count; index++)
        if (plan_key(&menu->seeds[index].plan) == plan_key(&seed.plan))
            return;
    if (menu->count == MAX_SEEDS && promise(&seed) <= promise(&menu->seeds[MAX_SEEDS - 1]))
        return;
    int slot = int_min(menu->count, MAX_SEEDS - 1);
    menu->count = slot + 1;
    for (; slot > 0 && promise(&menu->seeds[slot - 1]) < promise(&seed); slot--)
        menu->seeds[slot] = menu->seeds[slot - 1];
    menu->seeds[slot] = seed;
}

static void add_attacks(Menu *menu, Worker *worker, const Tactics *tactics, UnitSet targets,
                        int most) {
    const Position *position = menu->repertoire.position;
    for (; targets && most > 0; most--) {
        int target = solver_best_prize(&position->armies[side_other(position->turn.side)], targets);
        targets &= ~bit(target);
        menu_add(menu, worker, tactics->attacks[target]);
    }
}

/* Seeds from the solver measured 125 Elo, give or take 45, in 200 games at 1,000 nodes. */
void menu_add_tactics(Menu *menu, Worker *worker, const Tactics *tactics, bool all) {
    add_attacks(menu, worker, tactics, tactics->killed, all ? MOST_KILLS : 1);
    if (tactics->raids)
        menu_add(menu, worker, tactics->raid);
    if (!all)
        return;
    add_attacks(menu, worker, tactics, tactics->pushed, MOST_PUSHES);
    if (tactics->cut_off)
        menu_add(menu, worker, tactics->cut);
}

Candidate menu_grow(const Menu *menu, Worker *worker, int index, Annealing annealing) {
    const Repertoire *repertoire = &menu->repertoire;
    Candidate seed = index < menu->count ? menu->seeds[index]
                                         : judge_plan(worker, repertoire->position, menu->ply,
                                                      plan_empty(), -SCORE_INFINITE);
    return anneal(worker, repertoire, seed, annealing);
}
