#include "search/eval/routes.h"

#include "src/simd/neurons.h"

enum { LAST_STEPS = 6 };

/* What one of each input counts for at a pace of 1, in halves of a fighter's step. */
static const uint8_t HALF_STEPS[ROUTES] = {2, 2, 2, 1, 1, 1, 2, 2, 2, 8, 2, 1, 4, 4, 8, 2, 16, 4};

LANES_INLINE int sum_over(Lanes steps, UnitSet units) {
    return lanes_sum(lanes_and(steps, lanes_from_bits(units)));
}

LANES_INLINE int least_over(Lanes steps, UnitSet units) {
    return lanes_least(lanes_select(lanes_from_bits(units), steps, lanes_splat(MOST_MEASURE)));
}

int routes_way(const int16_t paces[ROUTES], const Position *position, const Features *features) {
    const Army *army = &position->armies[side_other(position->turn.side)];
    const ArmyFeatures *own = &features->armies[ROLE_OPPONENT];
    const ArmyFeatures *enemy = &features->armies[ROLE_MOVER];
    UnitSet fighters = army->alive & ~army->relays;
    UnitSet relays = army->alive & army->relays;
    UnitSet classes[] = {fighters & ~army->swift, fighters & army->swift, relays};
    Lanes march = lanes_load(own->measures[MEASURE_MARCH]);
    Lanes goal_march = lanes_load(own->measures[MEASURE_GOAL_MARCH]);
    int inputs[ROUTES];
    for (int index = 0; index < ROUTE_GOAL_MARCH - ROUTE_MARCH; index++) {
        inputs[ROUTE_MARCH + index] = sum_over(march, classes[index]);
        inputs[ROUTE_GOAL_MARCH + index] = sum_over(goal_march, classes[index]);
        inputs[ROUTE_LAST_STEPS + index] =
            sum_over(lanes_min(march, lanes_splat(LAST_STEPS)), classes[index]);
    }
    inputs[ROUTE_POST] = sum_over(lanes_load(own->measures[MEASURE_POST]), relays);
    inputs[ROUTE_GOAL_LINE] =
        sum_over(lanes_load(own->unit_traits[UNIT_WALKS + WALK_TO_GOAL_LINE]), relays);
    inputs[ROUTE_HUNT] =
        sum_over(lanes_load(own->unit_traits[UNIT_PLACEMENTS + PLACEMENT_ENEMY_RELAY]), fighters);
    inputs[ROUTE_VANGUARD] = least_over(march, fighters);
    inputs[ROUTE_RAIDER] = least_over(goal_march, fighters);
    inputs[ROUTE_LIGHT_GAP] = own->traits[ARMY_LIGHT_GAP];
    inputs[ROUTE_SHORTFALL] = least_over(
        lanes_subtract(lanes_splat(TRAIT_VALUES), lanes_load(enemy->unit_traits[UNIT_MARGIN])),
        enemy->alive);
    inputs[ROUTE_OFFLINE] = own->traits[ARMY_OFFLINE];
    inputs[ROUTE_ENEMY_ONLINE] = enemy->traits[ARMY_FIGHTERS] - enemy->traits[ARMY_OFFLINE];

    int way = 0;
    for (Route route = 0; route < ROUTES; route++)
        way += (NEURON_ONE + paces[route]) * HALF_STEPS[route] * inputs[route];
    return way / 2;
}
