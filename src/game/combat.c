#include "src/game/combat.h"

#include "src/simd/sets.h"

#include <assert.h>

/* Each unit's cell on the star of a square, or a negative number. */
LANES_INLINE Lanes star_cells(const Army *army, const Coordinates *centre) {
    Offsets offsets = army_offsets_from(army, centre);
    Lanes ring = lanes_subtract(offsets_distance(offsets), lanes_splat(1));
    Lanes cells = ring;
    for (int times = 1; times < DIRECTIONS; times *= 2)
        cells = lanes_add(cells, cells);
    Lanes on_star =
        lanes_and(offsets_in_line(offsets), lanes_greater(lanes_splat(STAR_RINGS), ring));
    return lanes_or(lanes_add(cells, offsets_direction(offsets)), lanes_is_zero(on_star));
}

/* The online units whose fire is in range, and gets past the terrain and the other side. */
LANES_INLINE UnitSet units_that_reach(const Position *position, Square target, const Army *army,
                                      Lanes cells, Lanes others) {
    Star clear = position->map->firing[target];
    if (rules_have(position->rules, RULE_ENEMIES_BLOCK_FIRE))
        clear &= ~star_shadow(lanes_to_set(others));
    Lanes kinds = lanes_load(army->kind);
    Lanes is_cannon = lanes_or(lanes_equal(kinds, lanes_splat(CANNON)),
                               lanes_equal(kinds, lanes_splat(SWIFT_CANNON)));
    Lanes last_cell =
        lanes_select(is_cannon, lanes_splat(unit_type(CANNON)->range * DIRECTIONS - 1),
                     lanes_splat(unit_type(INFANTRY)->range * DIRECTIONS - 1));
    return lanes_in_set(lanes_or(cells, lanes_greater(cells, last_cell)), clear) & army->online;
}

/* The units that have a part in a combat. */
typedef struct {
    UnitSet firing, charging, defending;
} Forces;

LANES_INLINE Forces find_forces(const Position *position, Side defender, int unit, Square target) {
    const Army *army = &position->armies[defender];
    const Army *enemy = &position->armies[side_other(defender)];
    Lanes friends = star_cells(army, coordinates_of(target));
    Lanes attackers = star_cells(enemy, coordinates_of(target));
    Forces forces = {.firing = units_that_reach(position, target, enemy, attackers, friends),
                     .defending = units_that_reach(position, target, army, friends, attackers)};
    if (!rules_have(position->rules, RULE_RELAYS_SUPPORT))
        forces.defending &= ~army->relays;
    forces.defending |= army_active(army) & bit(unit);

    UnitSet riders = enemy->cavalry & ~lanes_to_bits(attackers);
    if (position->turn.retreated != NO_SQUARE && position->turn.side != defender) {
        forces.firing &= ~army_at(enemy, position->turn.retreated);
        riders &= ~army_at(enemy, position->turn.retreated);
    }
    if (!rules_have(position->rules, RULE_ANY_CAVALRY_CHARGES))
        riders &= enemy->online;
    if (riders & lanes_to_bits(lanes_greater(lanes_splat(DIRECTIONS), attackers))) {
        Lanes cells = lanes_or(attackers, lanes_from_bits(~riders));
        forces.charging = lanes_in_set(cells, star_columns(lanes_to_set(cells)) &
                                                  position->map->charging[target]);
        forces.firing |= forces.charging & enemy->online;
    }
    return forces;
}

#define EACH_KIND(figure)                                                                          \
    {                                                                                              \
        unit_type(INFANTRY)->figure, unit_type(CAVALRY)->figure, unit_type(CANNON)->figure,        \
            unit_type(SWIFT_CANNON)->figure, unit_type(RELAY)->figure,                             \
            unit_type(SWIFT_RELAY)->figure                                                         \
    }

/* The bonus that these units take from their own squares. */
static inline int units_terrain(const Position *position, const Army *army, UnitSet units) {
    int defense = 0;
    if (rules_have(position->rules, RULE_TERRAIN_PER_UNIT))
        FOR_EACH_BIT (unit, units & ~army->cavalry & ~army->relays)
            defense += terrain_defense(position->map->terrain[army_square(army, unit)]);
    return defense;
}

/* The defense that belongs to no unit. */
static inline int target_terrain(const Position *position, Square target) {
    return rules_have(position->rules, RULE_TERRAIN_PER_UNIT)
               ? 0
               : terrain_defense(position->map->terrain[target]);
}

void combat_assess(const Position *position, Square target, Combat *combat) {
    Side defender = position_holds(position, NORTH, target) ? NORTH : SOUTH;
    const Army *army = &position->armies[defender];
    const Army *enemy = &position->armies[side_other(defender)];
    assert(army_at(army, target));
    Forces forces = find_forces(position, defender, bits_first(army_at(army, target)), target);
    const uint8_t attacks[LOOKUP_SIZE] = EACH_KIND(attack);
    const uint8_t defenses[LOOKUP_SIZE] = EACH_KIND(defense);
    Lanes attack =
        lanes_add(lanes_lookup_among(attacks, enemy->kind, forces.firing),
                  lanes_and(lanes_from_bits(forces.charging), lanes_splat(CHARGE_BONUS)));
    Lanes defense = lanes_lookup_among(defenses, army->kind, forces.defending);
    lanes_store(combat->attack_share, attack);
    lanes_store(combat->defense_share, defense);
    combat->defender = defender;
    combat->terrain = target_terrain(position, target);
    combat->attack = lanes_sum(attack);
    combat->defense = combat->terrain + lanes_sum(defense);
    if (rules_have(position->rules, RULE_TERRAIN_PER_UNIT))
        FOR_EACH_BIT (unit, forces.defending) {
            int cover = units_terrain(position, army, bit(unit));
            combat->defense_share[unit] += (uint8_t)cover;
            combat->defense += cover;
        }
}

int combat_margin(const Position *position, Side defender, int unit) {
    assert(unit != NO_UNIT);
    const Army *army = &position->armies[defender];
    Square target = army_square(army, unit);
    Forces forces = find_forces(position, defender, unit, target);
    const uint8_t attacks[LOOKUP_SIZE] = EACH_KIND(attack);
    const uint8_t defenses[LOOKUP_SIZE] = EACH_KIND(defense);
    return lanes_sum_of(attacks, position->armies[side_other(defender)].kind, forces.firing) +
           CHARGE_BONUS * bits_count(forces.charging) -
           lanes_sum_of(defenses, army->kind, forces.defending) -
           units_terrain(position, army, forces.defending) - target_terrain(position, target);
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
