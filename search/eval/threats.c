#include "search/eval/threats.h"

#include "search/eval/stars.h"

enum {
    SHORT_RANGE = 2,
    LONG_RANGE = 3,
    SUM_LIMIT = 100 /* keeps a crowd's sums inside a lane */
};

/* The stars of the defender's units as the attackers fill them. */
typedef struct {
    const Position *position;
    const Army *defenders, *attackers;
    Side defender;
    Stars firing, charging, clear, vacant, held;
    Lanes blocks_support; /* first-ring cells with a friend behind, whose support they stop */
    Lanes attack, moves_left;
    Offsets indices[MAX_UNITS]; /* of each attacker */
    Lanes charged[MAX_UNITS];   /* tests for the targets that each cavalry unit charges */
} Estimate;

LANES_INLINE Lanes add_unless(Lanes sum, int value, Lanes test) {
    return lanes_min_unsigned(lanes_add(sum, lanes_without(lanes_splat(value), test)),
                              lanes_splat(SUM_LIMIT));
}

/* Notes where the attackers stand, and returns those that could join an attack. */
static inline UnitSet locate_attackers(Estimate *estimate, Threats *threats) {
    const Army *army = estimate->attackers;
    UnitSet fighters = army->online & ~army->relays;
    /* Else cutting off a whole army would count as having marched away from it. */
    UnitSet opponents = fighters ? fighters : army->alive & ~army->relays;
    UnitSet near = 0;
    Stars held = stars_empty();
    Lanes nearest = lanes_splat(SUM_LIMIT);
    Lanes looming = lanes_splat(0);
    FOR_EACH_BIT (unit, army->alive) {
        const UnitType *type = unit_type(army->kind[unit]);
        Lanes distance = offsets_distance(
            army_offsets(estimate->defenders, army->row[unit], army->column[unit]));
        if (bits_have(opponents, unit))
            nearest = lanes_min(nearest, distance);
        if (bits_have(fighters, unit))
            looming =
                add_unless(looming, type->attack,
                           lanes_greater(distance, lanes_splat(type->range + 2 * type->speed)));
        int threat = type->speed + (bits_have(army->cavalry, unit) ? CHARGE_DEPTH : type->range);
        near |= (UnitSet)(lanes_to_bits(lanes_greater(lanes_splat(threat + 1), distance)) != 0)
                << unit;
    }
    FOR_EACH_BIT (unit, near) {
        estimate->indices[unit] =
            stars_indices(estimate->defenders, army->row[unit], army->column[unit]);
        held = stars_or(held, stars_held(estimate->indices[unit], LONG_RANGE));
    }
    estimate->held = held;
    threats->nearest = nearest;
    threats->looming = looming;
    return near & fighters;
}

/* A swift unit's reach is a rectangle, which ends on a side where it has no square to cross. */
LANES_INLINE Stars reach_of(const Estimate *estimate, int unit, int rings) {
    enum { NORTH_SIDE = 0x1c0, SOUTH_SIDE = 0x70000, WEST_SIDE = 0x10840, EAST_SIDE = 0x42100 };
    if (!bits_have(estimate->attackers->swift, unit))
        return stars_reached(estimate->indices[unit], (Steps){1, 1}, (Steps){1, 1}, rings);
    Square from = army_square(estimate->attackers, unit);
    Window open = estimate->position->map->passable[from] &
                  ~bitboard_window(&estimate->position->occupied[estimate->defender], from);
    return stars_reached(estimate->indices[unit],
                         (Steps){open & NORTH_SIDE ? 2 : 0, open & SOUTH_SIDE ? 2 : 0},
                         (Steps){open & WEST_SIDE ? 2 : 0, open & EAST_SIDE ? 2 : 0}, rings);
}

/* Spends a move on one of the cells, the innermost, in each lane that has any and is `free`. Each
 * attacker waits for the one before, so the rings are tested side by side and not in turn. */
LANES_INLINE void take_cell(Estimate *estimate, Stars cells, int rings, Lanes free) {
    Lanes blocking = lanes_and(cells.ring[0], estimate->blocks_support);
    Lanes passed = lanes_splat(-1);
    FOR_EACH_RING (ring, rings) {
        Lanes cell = lanes_lowest_bit(cells.ring[ring]);
        if (ring == 0)
            cell = lanes_or(lanes_lowest_bit(blocking), lanes_and(cell, lanes_is_zero(blocking)));
        cell = lanes_and(cell, lanes_and(passed, free));
        estimate->vacant.ring[ring] = lanes_without(estimate->vacant.ring[ring], cell);
        passed = lanes_and(passed, lanes_is_zero(cells.ring[ring]));
    }
    estimate->moves_left = lanes_add(estimate->moves_left, lanes_without(free, passed));
}

/* Puts a unit on one of the `useful` cells of each star, outside the `busy` lanes, unless it is on
 * one already. Returns the cells that it could be on. */
LANES_INLINE Stars assign(Estimate *estimate, int unit, Stars useful, int rings, Lanes busy) {
    useful = stars_unless(useful, busy);
    Stars standing = stars_and(stars_held(estimate->indices[unit], rings), useful);
    Lanes stays =
        lanes_or(lanes_is_zero(stars_lack(standing, rings)), lanes_is_zero(estimate->moves_left));
    Stars cells = stars_and(stars_and(reach_of(estimate, unit, rings), useful), estimate->vacant);
    take_cell(estimate, cells, rings, lanes_without(lanes_splat(-1), stays));
    return stars_or(standing, stars_unless(cells, stays));
}

/* Cavalry charges from the first ring, or from behind any cell that another might charge from. The
 * second round lets units follow those with higher numbers. */
static inline void assign_charges(Estimate *estimate, UnitSet cavalry) {
    Stars ahead = stars_empty();
    FOR_EACH_BIT (unit, cavalry)
        estimate->charged[unit] = lanes_splat(0);
    for (int round = 0; round < 2 && cavalry; round++) {
        FOR_EACH_BIT (unit, cavalry) {
            Stars behind = {{lanes_splat(-1), ahead.ring[0], ahead.ring[1], ahead.ring[2]}};
            Stars cells = assign(estimate, unit, stars_and(estimate->charging, behind),
                                 CHARGE_DEPTH, estimate->charged[unit]);
            Lanes idle = stars_lack(cells, CHARGE_DEPTH);
            ahead = stars_or(ahead, cells);
            estimate->attack =
                add_unless(estimate->attack, unit_type(CAVALRY)->attack + CHARGE_BONUS, idle);
            estimate->charged[unit] = lanes_or(estimate->charged[unit], lanes_is_zero(idle));
        }
        bool any_charge = ~lanes_to_bits(lanes_is_zero(ahead.ring[0]));
        cavalry = any_charge ? cavalry & ~bit(bits_last(cavalry)) : 0;
    }
}

LANES_INLINE void assign_fire(Estimate *estimate, int unit, UnitKind kind, int range, Lanes busy) {
    Stars cells = assign(estimate, unit, estimate->clear, range, busy);
    estimate->attack =
        add_unless(estimate->attack, unit_type(kind)->attack, stars_lack(cells, range));
}

static inline UnitSet units_of_kind(const Army *army, UnitKind kind) {
    return lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(kind)));
}

/* The strongest units get the five moves first. */
static inline void assign_all(Estimate *estimate, UnitSet units) {
    UnitSet cavalry = units & estimate->attackers->cavalry;
    UnitSet infantry = units & units_of_kind(estimate->attackers, INFANTRY);
    assign_charges(estimate, cavalry);
    FOR_EACH_BIT (unit, units & ~cavalry & ~infantry)
        assign_fire(estimate, unit, CANNON, LONG_RANGE, lanes_splat(0));
    FOR_EACH_BIT (unit, infantry)
        assign_fire(estimate, unit, INFANTRY, SHORT_RANGE, lanes_splat(0));
    FOR_EACH_BIT (unit, cavalry)
        assign_fire(estimate, unit, CAVALRY, SHORT_RANGE, estimate->charged[unit]);
}

/* What each unit adds to a defense, and where the terrain's bonus goes. */
typedef struct {
    uint8_t share[MAX_UNITS];
    Lanes terrain;
} Strengths;

static inline Strengths strengths_of(const Estimate *estimate, Lanes cover) {
    uint8_t defenses[LOOKUP_SIZE] = {0};
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        defenses[kind] = (uint8_t)unit_type(kind)->defense;
    const Army *army = estimate->defenders;
    Lanes shares = lanes_lookup(defenses, lanes_load(army->kind));
    Strengths strengths = {.terrain = cover};
    if (rules_have(estimate->position->rules, RULE_TERRAIN_PER_UNIT)) {
        shares =
            lanes_add(shares, lanes_without(cover, lanes_from_bits(army->cavalry | army->relays)));
        strengths.terrain = lanes_splat(0);
    }
    lanes_store(strengths.share, shares);
    return strengths;
}

/* Adds the defense that these units give to themselves and to others. */
LANES_INLINE Lanes add_support(const Estimate *estimate, Lanes sum, UnitSet units,
                               const Stars cells[], const Strengths *strengths) {
    const Army *army = estimate->defenders;
    Stars open = estimate->firing;
    if (rules_have(estimate->position->rules, RULE_ENEMIES_BLOCK_FIRE))
        open = stars_without(open, stars_shadow(estimate->held));
    sum = lanes_add(
        sum, lanes_and(lanes_load(strengths->share), lanes_from_bits(units & ~army->relays)));
    if (!rules_have(estimate->position->rules, RULE_RELAYS_SUPPORT))
        units &= ~army->relays;
    FOR_EACH_BIT (unit, units)
        sum = add_unless(sum, strengths->share[unit],
                         stars_lack(stars_and(cells[unit], open), LONG_RANGE));
    return sum;
}

void threats_estimate(const Position *position, Side defender, const UnitTerrain *terrain,
                      UnitSet secure, Threats *threats) {
    const Army *army = &position->armies[defender];
    Estimate estimate;
    estimate.position = position;
    estimate.defender = defender;
    estimate.defenders = army;
    estimate.attackers = &position->armies[side_other(defender)];
    estimate.firing = stars_load(terrain->firing);
    estimate.charging = stars_load(terrain->charging);
    Strengths strengths = strengths_of(&estimate, lanes_load(terrain->cover));

    Stars supporting[MAX_UNITS];
    Stars friends = stars_empty();
    FOR_EACH_BIT (unit, army->alive) {
        Stars cell =
            stars_held(stars_indices(army, army->row[unit], army->column[unit]), LONG_RANGE);
        friends = stars_or(friends, cell);
        bool far = unit_type(army->kind[unit])->range == LONG_RANGE;
        supporting[unit].ring[0] = cell.ring[0];
        supporting[unit].ring[1] = cell.ring[1];
        supporting[unit].ring[2] = far ? cell.ring[2] : lanes_splat(0);
    }
    UnitSet attackers = locate_attackers(&estimate, threats);

    bool blocks = rules_have(position->rules, RULE_ENEMIES_BLOCK_FIRE);
    bool owes_retreat = position->turn.must_retreat != NO_SQUARE && position->turn.side != defender;
    Lanes moves = lanes_splat(MOVES_PER_TURN - owes_retreat);
    estimate.clear =
        blocks ? stars_without(estimate.firing, stars_shadow(friends)) : estimate.firing;
    estimate.vacant = stars_without(estimate.firing, stars_or(friends, estimate.held));
    estimate.blocks_support = friends.ring[1];
    estimate.attack = lanes_splat(0);
    estimate.moves_left = moves;
    Stars vacant = estimate.vacant;
    assign_all(&estimate, attackers);
    estimate.held = stars_or(estimate.held, stars_without(vacant, estimate.vacant));

    Lanes base = lanes_subtract(strengths.terrain, lanes_from_bits(army->relays));
    threats->secure_defense = add_support(&estimate, base, secure, supporting, &strengths);
    threats->defense = add_support(&estimate, threats->secure_defense, army->online & ~secure,
                                   supporting, &strengths);
    threats->attack = estimate.attack;
    threats->moves = lanes_subtract(moves, estimate.moves_left);
    threats->neighbours = friends.ring[0];
}
