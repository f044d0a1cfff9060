#include "search/campaign/roles.h"

#include "src/game/army.h"

enum { VANGUARD = 6, SPEARHEAD_MARGIN = 3 };

/* In half turns. A guard sets out with time to spare, and a relay is sent only in need. */
enum { WAKING = 8, ALARM = 24, TIME_TO_SPARE = 6, SPARING_A_RELAY = 6 };

/* Up to `count` of the units, those with the least costs. */
static UnitSet cheapest(UnitSet units, const int costs[MAX_UNITS], int count) {
    UnitSet left = units;
    for (; left && count > 0; count--) {
        int best = bits_first(left);
        FOR_EACH_BIT (unit, left)
            best = costs[unit] < costs[best] ? unit : best;
        left &= ~bit(best);
    }
    return units & ~left;
}

static int half_turns(const Army *army, int unit, const uint8_t walks[SQUARES]) {
    return walks[army_square(army, unit)] * (2 - bits_have(army->swift, unit));
}

UnitSet roles_vanguard(const Army *army, const uint8_t walks[SQUARES]) {
    UnitSet fighters = army->online & ~army->relays;
    int costs[MAX_UNITS] = {0};
    FOR_EACH_BIT (unit, army->alive)
        costs[unit] = walks[army_square(army, unit)];
    return cheapest(fighters ? fighters : army->alive, costs, VANGUARD);
}

UnitSet roles_spearhead(const Position *position, const uint8_t walks[SQUARES]) {
    const Army *army = &position->armies[position->turn.side];
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    int costs[MAX_UNITS] = {0};
    FOR_EACH_BIT (unit, army->alive)
        costs[unit] = half_turns(army, unit, walks) + WAKING * !bits_have(army->online, unit);
    return cheapest(army->alive & ~army->relays, costs,
                    bits_count(enemy->online & ~enemy->relays) + SPEARHEAD_MARGIN);
}

int roles_guard(const Distances *distances, const Position *position) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    if (army->arsenal_count != 1 || !rules_have(position->rules, RULE_NETWORKS))
        return NO_UNIT;
    const uint8_t *walks = distances->walk[position_arsenal(position, side, 0)->square];
    int raid = INT32_MAX;
    FOR_EACH_BIT (unit, army_active(enemy) & enemy->troops)
        raid = int_min(raid, bits_have(enemy->online, unit) ? half_turns(enemy, unit, walks)
                                                            : 2 * walks[army_square(enemy, unit)]);
    int costs[MAX_UNITS] = {0};
    UnitSet in_time = 0;
    FOR_EACH_BIT (unit, raid <= ALARM ? army_active(army) : 0) {
        int walk = half_turns(army, unit, walks);
        costs[unit] = walk + SPARING_A_RELAY * bits_have(army->relays, unit);
        in_time |= walk <= raid ? bit(unit) : 0;
    }
    if (!in_time)
        return NO_UNIT;
    int guard = bits_first(cheapest(in_time, costs, 1));
    return half_turns(army, guard, walks) + TIME_TO_SPARE >= raid ? guard : NO_UNIT;
}

int roles_distance(const Army *army, UnitSet units, const uint8_t walks[SQUARES]) {
    int sum = 0;
    FOR_EACH_BIT (unit, units)
        sum += walks[army_square(army, unit)];
    return sum * SIXTHS / int_max(bits_count(units), 1);
}
