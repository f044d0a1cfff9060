#include "search/campaign/goal.h"

#include "search/campaign/roles.h"

/* How much further than it is a goal is taken to be. */
enum { ARSENAL_DETOUR = 4, UNIT_DETOUR_IN_A_ROUT = 6, SHUNNED_WALK = 20 };

typedef struct {
    const Distances *distances;
    const Army *army;
    const Patience *patience;
    Goal best;
    int least_cost;
} Choice;

static void consider(Choice *choice, Goal goal, int detour) {
    const uint8_t *walks = choice->distances->walk[goal.square];
    detour += SHUNNED_WALK * patience_shuns(choice->patience, goal.square);
    int cost =
        roles_distance(choice->army, roles_vanguard(choice->army, walks), walks) + SIXTHS * detour;
    if (cost < choice->least_cost) {
        choice->least_cost = cost;
        choice->best = goal;
    }
}

Goal goal_choose(const Distances *distances, const Position *position, bool rout,
                 const Patience *patience) {
    Side side = position->turn.side;
    const Army *enemy = &position->armies[side_other(side)];
    Choice choice = {distances, &position->armies[side], patience, {0}, INT32_MAX};
    bool networks = rules_have(position->rules, RULE_NETWORKS);
    FOR_EACH_BIT (unit, enemy->alive)
        consider(&choice, (Goal){army_square(enemy, unit), 2},
                 !rout                            ? 0
                 : bits_have(enemy->online, unit) ? UNIT_DETOUR_IN_A_ROUT
                                                  : SHUNNED_WALK);
    for (int index = 0; networks && index < enemy->arsenal_count; index++)
        consider(&choice, (Goal){position_arsenal(position, side_other(side), index)->square, 0},
                 rout ? 0 : ARSENAL_DETOUR);
    return choice.best;
}
