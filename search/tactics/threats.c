#include "search/tactics/threats.h"

#include "search/tactics/stars.h"

enum {
    SHORT_RANGE = 2,
    LONG_RANGE = 3,
    LONGEST_THREAT = CHARGE_DEPTH + 2,
    SUM_LIMIT = 100 /* keeps a crowd's sums inside a lane */
};

/* The stars of the defender's units as the attackers fill them. */
typedef struct {
    const Position *position;
    const Army *defenders, *attackers;
    Side defender;
    Stars firing, charging, clear, vacant, held;
    Lanes screens; /* first-ring cells with a friend behind, whose support they stop */
    Lanes attack, moves_left;
    Offsets indices[MAX_UNITS]; /* of each attacker */
    Lanes charged[MAX_UNITS];   /* tests for the targets that each rider charges */
} Siege;

LANES_INLINE Lanes add_unless(Lanes sum, int value, Lanes test) {
    return lanes_min_unsigned(lanes_add(sum, lanes_without(lanes_splat(value), test)),
                              lanes_splat(SUM_LIMIT));
}

/* Notes where the attackers stand, and returns those that could join an attack. */
static inline UnitSet survey_attackers(Siege *siege, Threats *threats) {
    const Army *army = siege->attackers;
    UnitSet fighters = army->online & ~army->relays;
    /* Else cutting off a whole army would count as having marched away from it. */
    UnitSet opponents = fighters ? fighters : army->alive & ~army->relays;
    UnitSet near = 0;
    Stars held = stars_empty();
    Lanes nearest = lanes_splat(SUM_LIMIT);
    Lanes looming = lanes_splat(0);
    FOR_EACH_BIT (unit, army->alive) {
        Lanes distance =
            offsets_distance(army_offsets(siege->defenders, army->row[unit], army->column[unit]));
        if (bits_have(opponents, unit))
            nearest = lanes_min(nearest, distance);
        if (bits_have(fighters, unit)) {
            const UnitType *type = unit_type(army->kind[unit]);
            looming =
                add_unless(looming, type->attack,
                           lanes_greater(distance, lanes_splat(type->range + 2 * type->speed)));
        }
        int threat = bits_have(army->swift, unit) ? LONGEST_THREAT : CHARGE_DEPTH;
        if (!lanes_to_bits(lanes_greater(lanes_splat(threat + 1), distance)))
            continue;
        near |= bit(unit);
        siege->indices[unit] = stars_indices(siege->defenders, army->row[unit], army->column[unit]);
        held = stars_or(held, stars_held(siege->indices[unit], LONG_RANGE));
    }
    siege->held = held;
    threats->nearest = nearest;
    threats->looming = looming;
    return near & fighters;
}

/* A swift unit's reach is a rectangle, which ends on a side where it has no square to cross. */
LANES_INLINE Stars reach_of(const Siege *siege, int unit, int rings) {
    enum { NORTH_SIDE = 0x1c0, SOUTH_SIDE = 0x70000, WEST_SIDE = 0x10840, EAST_SIDE = 0x42100 };
    if (!bits_have(siege->attackers->swift, unit))
        return stars_reached(siege->indices[unit], &reach_by_row[1][1], &reach_by_column[1][1],
                             rings);
    Square from = army_square(siege->attackers, unit);
    Window open = siege->position->map->passable[from] &
                  ~bitboard_window(&siege->position->occupied[siege->defender], from);
    return stars_reached(
        siege->indices[unit], &reach_by_row[open & NORTH_SIDE ? 2 : 0][open & SOUTH_SIDE ? 2 : 0],
        &reach_by_column[open & WEST_SIDE ? 2 : 0][open & EAST_SIDE ? 2 : 0], rings);
}

/* Spends a move on one of the cells, the innermost, in each lane that has any. */
LANES_INLINE void take_cell(Siege *siege, Stars cells, int rings) {
    Lanes screening = lanes_and(cells.ring[0], siege->screens);
    cells.ring[0] = lanes_select(lanes_is_zero(screening), cells.ring[0], screening);
    Lanes seeking = lanes_splat(-1);
    FOR_EACH_RING(ring, rings) {
        Lanes cell = lanes_and(lanes_lowest_bit(cells.ring[ring]), seeking);
        siege->vacant.ring[ring] = lanes_without(siege->vacant.ring[ring], cell);
        siege->held.ring[ring] = lanes_or(siege->held.ring[ring], cell);
        seeking = lanes_and(seeking, lanes_is_zero(cell));
    }
    siege->moves_left = lanes_subtract(siege->moves_left, lanes_without(lanes_splat(1), seeking));
}

/* Puts a unit on one of the `useful` cells of each star, outside the `busy` lanes, unless it is on
 * one already. Returns the cells that it could be on. */
LANES_INLINE Stars deploy(Siege *siege, int unit, Stars useful, int rings, Lanes busy) {
    useful = stars_unless(useful, busy);
    Stars standing = stars_and(stars_held(siege->indices[unit], rings), useful);
    Lanes stays =
        lanes_or(lanes_is_zero(stars_lack(standing, rings)), lanes_is_zero(siege->moves_left));
    Stars cells = stars_unless(
        stars_and(stars_and(reach_of(siege, unit, rings), useful), siege->vacant), stays);
    take_cell(siege, cells, rings);
    return stars_or(standing, cells);
}

/* A rider charges from the first ring, or from behind any cell that another might charge from. The
 * second round lets riders follow those with higher numbers. */
static inline void deploy_charges(Siege *siege, UnitSet riders) {
    Stars ahead = stars_empty();
    FOR_EACH_BIT (unit, riders)
        siege->charged[unit] = lanes_splat(0);
    for (int round = 0; round < 2 && riders; round++) {
        FOR_EACH_BIT (unit, riders) {
            Stars behind = {{lanes_splat(-1), ahead.ring[0], ahead.ring[1], ahead.ring[2]}};
            Stars cells = deploy(siege, unit, stars_and(siege->charging, behind), CHARGE_DEPTH,
                                 siege->charged[unit]);
            Lanes idle = stars_lack(cells, CHARGE_DEPTH);
            ahead = stars_or(ahead, cells);
            siege->attack =
                add_unless(siege->attack, unit_type(CAVALRY)->attack + CHARGE_BONUS, idle);
            siege->charged[unit] = lanes_or(siege->charged[unit], lanes_is_zero(idle));
        }
        bool any_charge = ~lanes_to_bits(lanes_is_zero(ahead.ring[0]));
        riders = any_charge ? riders & ~bit(bits_last(riders)) : 0;
    }
}

LANES_INLINE void deploy_fire(Siege *siege, int unit, UnitKind kind, int range, Lanes busy) {
    Stars cells = deploy(siege, unit, siege->clear, range, busy);
    siege->attack = add_unless(siege->attack, unit_type(kind)->attack, stars_lack(cells, range));
}

static inline UnitSet units_of_kind(const Army *army, UnitKind kind) {
    return lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(kind)));
}

/* The strongest units get the five moves first. */
static inline void deploy_all(Siege *siege, UnitSet units) {
    UnitSet riders = units & siege->attackers->cavalry;
    UnitSet infantry = units & units_of_kind(siege->attackers, INFANTRY);
    deploy_charges(siege, riders);
    FOR_EACH_BIT (unit, units & ~riders & ~infantry)
        deploy_fire(siege, unit, CANNON, LONG_RANGE, lanes_splat(0));
    FOR_EACH_BIT (unit, infantry)
        deploy_fire(siege, unit, INFANTRY, SHORT_RANGE, lanes_splat(0));
    FOR_EACH_BIT (unit, riders)
        deploy_fire(siege, unit, CAVALRY, SHORT_RANGE, siege->charged[unit]);
}

/* What each unit adds to a defense, and where the terrain's bonus goes. */
typedef struct {
    uint8_t share[MAX_UNITS];
    Lanes terrain;
} Strengths;

static inline Strengths strengths_of(const Siege *siege, Lanes cover) {
    uint8_t defenses[LOOKUP_SIZE] = {0};
    for (UnitKind kind = INFANTRY; kind <= SWIFT_RELAY; kind++)
        defenses[kind] = (uint8_t)unit_type(kind)->defense;
    const Army *army = siege->defenders;
    Lanes shares = lanes_lookup(defenses, lanes_load(army->kind));
    Strengths strengths = {.terrain = cover};
    if (rules_have(siege->position->rules, RULE_TERRAIN_PER_UNIT)) {
        shares =
            lanes_add(shares, lanes_without(cover, lanes_from_bits(army->cavalry | army->relays)));
        strengths.terrain = lanes_splat(0);
    }
    lanes_store(strengths.share, shares);
    return strengths;
}

/* Adds the defense that these units give to themselves and to others. */
LANES_INLINE Lanes add_support(const Siege *siege, Lanes sum, UnitSet units, const Stars cells[],
                               const Strengths *strengths) {
    const Army *army = siege->defenders;
    Stars open = siege->firing;
    if (rules_have(siege->position->rules, RULE_ENEMIES_BLOCK_FIRE))
        open = stars_without(open, stars_shadow(siege->held));
    sum = lanes_add(
        sum, lanes_and(lanes_load(strengths->share), lanes_from_bits(units & ~army->relays)));
    if (!rules_have(siege->position->rules, RULE_RELAYS_SUPPORT))
        units &= ~army->relays;
    FOR_EACH_BIT (unit, units)
        sum = add_unless(sum, strengths->share[unit],
                         stars_lack(stars_and(cells[unit], open), LONG_RANGE));
    return sum;
}

void threats_estimate(const Position *position, Side defender, const UnitTerrain *terrain,
                      UnitSet secure, Threats *threats) {
    const Army *army = &position->armies[defender];
    Siege siege;
    siege.position = position;
    siege.defender = defender;
    siege.defenders = army;
    siege.attackers = &position->armies[side_other(defender)];
    siege.firing = stars_load(terrain->firing);
    siege.charging = stars_load(terrain->charging);
    Strengths strengths = strengths_of(&siege, lanes_load(terrain->cover));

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
    UnitSet attackers = survey_attackers(&siege, threats);

    bool blocks = rules_have(position->rules, RULE_ENEMIES_BLOCK_FIRE);
    bool owes_retreat = position->turn.must_retreat != NO_SQUARE && position->turn.side != defender;
    Lanes moves = lanes_splat(MOVES_PER_TURN - owes_retreat);
    siege.clear = blocks ? stars_without(siege.firing, stars_shadow(friends)) : siege.firing;
    siege.vacant = stars_without(siege.firing, stars_or(friends, siege.held));
    siege.screens = friends.ring[1];
    siege.attack = lanes_splat(0);
    siege.moves_left = moves;
    deploy_all(&siege, attackers);

    Lanes base = lanes_subtract(strengths.terrain, lanes_from_bits(army->relays));
    threats->secure_defense = add_support(&siege, base, secure, supporting, &strengths);
    threats->defense = add_support(&siege, threats->secure_defense, army->online & ~secure,
                                   supporting, &strengths);
    threats->attack = siege.attack;
    threats->moves = lanes_subtract(moves, siege.moves_left);
    threats->neighbours = friends.ring[0];
}
