#include "src/game/combat.h"

#include "src/game/army.h"
#include "src/game/bearing.h"

#include <assert.h>

/* One army's units on the target's star. */
typedef struct {
    UnitSet units;
    Star cells;
    uint8_t cell_of[MAX_UNITS];
} Presence;

LANES_INLINE void find_presence(Presence *presence, const Army *army, int row, int column,
                                UnitSet among) {
    presence->units = army_in_line(army, row, column, STAR_RINGS) & among;
    presence->cells = 0;
    FOR_EACH_BIT (unit, presence->units) {
        int cell = bearing_star_cell(army->row[unit] - row, army->column[unit] - column);
        presence->cell_of[unit] = (uint8_t)cell;
        presence->cells |= bit(cell);
    }
}

/* The cells from which fire gets past the terrain and the other side's units. */
static inline Star clear_cells(const Position *position, Square target, const Presence *others) {
    Star blocked =
        rules_have(position->rules, RULE_ENEMIES_BLOCK_FIRE) ? star_shadow(others->cells) : 0;
    return position->map->firing[target] & ~blocked;
}

static inline int unit_defense(const Position *position, const Army *army, int unit) {
    UnitKind kind = army->kind[unit];
    int defense = unit_type(kind)->defense;
    if (rules_have(position->rules, RULE_TERRAIN_PER_UNIT) && kind != CAVALRY &&
        !unit_is_relay(kind))
        defense += terrain_defense(position->map->terrain[army_square(army, unit)]);
    return defense;
}

LANES_INLINE void sum_attack(const Position *position, Square target, const Presence *attackers,
                             Star clear, Combat *combat) {
    const Army *army = &position->armies[side_other(combat->defender)];
    UnitSet fighting = attackers->units;
    if (position->turn.retreated != NO_SQUARE && position->turn.side != combat->defender)
        fighting &= ~army_at(army, position->turn.retreated);

    bool any_charges = rules_have(position->rules, RULE_ANY_CAVALRY_CHARGES);
    Star riders = 0;
    FOR_EACH_BIT (unit, fighting & army->cavalry & (any_charges ? army->alive : army->online))
        riders |= bit(attackers->cell_of[unit]);
    Star charging = star_columns(riders) & position->map->charging[target];

    FOR_EACH_BIT (unit, fighting) {
        const UnitType *type = unit_type(army->kind[unit]);
        int cell = attackers->cell_of[unit];
        bool reaches = bits_have((clear & star_within(type->range)) | charging, cell);
        bool fires = reaches & bits_have(army->online, unit);
        int share = fires * type->attack + bits_have(charging, cell) * CHARGE_BONUS;
        combat->attack_share[unit] = (uint8_t)share;
        combat->attack += share;
    }
}

LANES_INLINE void sum_support(const Position *position, const Presence *friends, Star clear,
                              Combat *combat) {
    const Army *army = &position->armies[combat->defender];
    FOR_EACH_BIT (unit, friends->units & army->online) {
        Star effective = clear & star_within(rules_range(position->rules, army->kind[unit]));
        int share =
            bits_have(effective, friends->cell_of[unit]) * unit_defense(position, army, unit);
        combat->defense_share[unit] = (uint8_t)share;
        combat->defense += share;
    }
}

LANES_INLINE void assess(const Position *position, Side defender, int unit, Combat *combat) {
    assert(unit != NO_UNIT);
    const Army *army = &position->armies[defender];
    Square target = army_square(army, unit);
    Presence attackers;
    Presence friends;
    find_presence(&attackers, &position->armies[side_other(defender)], army->row[unit],
                  army->column[unit], ~(UnitSet)0);
    find_presence(&friends, army, army->row[unit], army->column[unit], ~bit(unit));

    *combat = (Combat){.defender = defender};
    if (!rules_have(position->rules, RULE_TERRAIN_PER_UNIT))
        combat->terrain = terrain_defense(position->map->terrain[target]);
    if (bits_have(army_active(army), unit))
        combat->defense_share[unit] = (uint8_t)unit_defense(position, army, unit);
    combat->defense = combat->terrain + combat->defense_share[unit];
    sum_attack(position, target, &attackers, clear_cells(position, target, &friends), combat);
    sum_support(position, &friends, clear_cells(position, target, &attackers), combat);
}

void combat_assess(const Position *position, Square target, Combat *combat) {
    Side defender = position_holds(position, NORTH, target) ? NORTH : SOUTH;
    assess(position, defender, army_unit_at(&position->armies[defender], target), combat);
}

int combat_margin(const Position *position, Side defender, int unit) {
    Combat combat;
    assess(position, defender, unit, &combat);
    return combat.attack - combat.defense;
}

/* What each unit would face if nothing blocked the fire, up to more than any least_defense. */
static inline Lanes most_fire(const Position *position, Side defender) {
    enum { OVERWHELMING = 100 };
    const Army *army = &position->armies[defender];
    const Army *attackers = &position->armies[side_other(defender)];
    Lanes fire = lanes_splat(0); /* at most STAR_CELLS charges, which fits an unsigned byte */
    FOR_EACH_BIT (unit, (attackers->online | attackers->cavalry) & attackers->alive &
                            ~attackers->relays) {
        Offsets offsets = army_offsets(army, attackers->row[unit], attackers->column[unit]);
        fire = lanes_add(fire, offsets_most_fire(offsets, attackers->kind[unit]));
    }
    return lanes_min_unsigned(fire, lanes_splat(OVERWHELMING));
}

/* Each unit's own defense and that of its neighbours, whose support nothing can block. */
static inline Lanes least_defense(const Army *army) {
    Lanes defense = lanes_splat(0);
    FOR_EACH_BIT (unit, army->online & ~army->relays) {
        Lanes beside = offsets_within(army_offsets(army, army->row[unit], army->column[unit]), 1);
        defense = lanes_add(defense,
                            lanes_and(beside, lanes_splat(unit_type(army->kind[unit])->defense)));
    }
    return defense;
}

void combat_reserves(const Position *position, Side defender, int8_t reserves[MAX_UNITS]) {
    const Army *army = &position->armies[defender];
    lanes_store(reserves, lanes_subtract(least_defense(army), most_fire(position, defender)));
}

UnitSet combat_targets_among(const Position *position, Side defender, UnitSet suspects) {
    UnitSet targets = 0;
    FOR_EACH_BIT (unit, suspects)
        targets |= (UnitSet)(combat_margin(position, defender, unit) >= RETREAT_MARGIN) << unit;
    return targets;
}

UnitSet combat_targets(const Position *position, Side defender) {
    Lanes fire = most_fire(position, defender);
    if (!~lanes_to_bits(lanes_is_zero(fire)))
        return 0;
    Lanes defense = least_defense(&position->armies[defender]);
    return combat_targets_among(position, defender, lanes_to_bits(lanes_greater(fire, defense)));
}
