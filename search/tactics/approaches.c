#include "search/tactics/approaches.h"

#include "search/tactics/reach.h"
#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/combat.h"
#include "src/game/movegen.h"

static inline Star reach_of(const Target *target, const Position *position, int unit) {
    const Army *army = &position->armies[position->turn.side];
    int speed = 1 + bits_have(army->swift, unit);
    int rows = army->row[unit] - target->row;
    int columns = army->column[unit] - target->column;
    Star cells = 0;
    for (int ring = 0; ring < STAR_RINGS; ring++)
        cells |= (Star)(reach_by_row[speed][speed].directions[ring][rows + REACH_CENTRE] &
                        reach_by_column[speed][speed].directions[ring][columns + REACH_CENTRE])
                 << ring * DIRECTIONS;
    cells &= ~target->defenders & position->map->firing[target->square];
    if (speed == 1 || !cells)
        return cells;

    Square from = army_square(army, unit);
    Window open = position->map->passable[from] & WINDOW_NEIGHBOURS &
                  ~bitboard_window(&position->occupied[side_other(position->turn.side)], from);
    Window window = movegen_rides(position->rules, open);
    if (open != WINDOW_NEIGHBOURS)
        FOR_EACH_BIT (cell, cells)
            cells ^= (Star)!bits_have(window | open,
                                      window_cell_of(from, star_square(target->square, cell)))
                     << cell;
    return cells;
}

static inline int cell_of(const Target *target, const Army *army, int unit) {
    return bearing_star_cell(army->row[unit] - target->row, army->column[unit] - target->column);
}

void target_init(Target *target, const Position *position, int unit) {
    const Army *army = &position->armies[position->turn.side];
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    bool blocks = rules_have(position->rules, RULE_ENEMIES_BLOCK_FIRE);
    target->square = army_square(enemy, unit);
    target->row = enemy->row[unit];
    target->column = enemy->column[unit];
    target->defenders = target->behind = target->near = 0;
    FOR_EACH_BIT (other,
                  army_in_line(enemy, target->row, target->column, STAR_RINGS) & ~bit(unit)) {
        int cell = cell_of(target, enemy, other);
        target->defender_cells[other] = (int8_t)cell;
        target->defenders |= bit(cell);
        target->behind |= (UnitSet)(blocks & (cell >= DIRECTIONS)) << other;
    }
    const Map *map = position->map;
    target->clear = map->firing[target->square] & ~(blocks ? star_shadow(target->defenders) : 0);
    target->charging = star_columns(map->charging[target->square] & ~target->defenders);

    UnitSet near = army_within(army, target->row, target->column, CHARGE_DEPTH) |
                   (army_within(army, target->row, target->column, CHARGE_DEPTH + 2) & army->swift);
    FOR_EACH_BIT (other, army_within(army, target->row, target->column, CHARGE_DEPTH + 2)) {
        const UnitType *type = unit_type(army->kind[other]);
        target->attack[other] = (uint8_t)type->attack;
        target->fires[other] = target->clear & star_within(type->range);
        target->charges[other] = -(Star)bits_have(army->cavalry, other);
    }
    FOR_EACH_BIT (other, near & ~position->moved) {
        target->reach[other] = reach_of(target, position, other);
        target->near |= (UnitSet)(target->reach[other] != 0) << other;
    }
}

/* The attackers around a target, as they stand. */
typedef struct {
    const Target *target;
    const Army *army;
    Star attackers, cavalry;
    Star pinned;                         /* held by attackers that have moved */
    Star blocks_support;                 /* cells that would stop some support */
    uint8_t support_blocked[STAR_CELLS]; /* and how much */
    UnitSet standing;                    /* the units on the star that may attack */
    UnitSet movers;                      /* those that could go to a useful cell */
    Star own[MAX_UNITS];                 /* the cell that each is on, if any */
    uint8_t share[MAX_UNITS];            /* what it adds if online */
    uint8_t hope[MAX_UNITS];             /* and if the gaps in its column were filled */
    Star reach[MAX_UNITS];               /* a mover's useful cells */
} Attack;

/* The most that a unit adds from any of some cells. */
static inline int fire_from(const Target *target, int unit, Star cells, Star columns) {
    bool charges = cells & columns & target->charges[unit];
    bool fires = cells & target->fires[unit];
    return (charges | fires) * target->attack[unit] + charges * CHARGE_BONUS;
}

static inline void locate_support(Attack *attack, const Combat *combat) {
    FOR_EACH_BIT (unit, attack->target->behind) {
        int share = combat->defense_share[unit];
        for (int cell = attack->target->defender_cells[unit]; (cell -= DIRECTIONS) >= 0;) {
            attack->support_blocked[cell] += (uint8_t)share;
            attack->blocks_support |= (Star)(share > 0) << cell;
        }
    }
}

static inline void locate_attackers(Attack *attack, const Position *position,
                                    const Star excluded[MAX_UNITS], Approaches *found) {
    const Target *target = attack->target;
    const Army *army = attack->army;
    UnitSet standing = army_in_line(army, target->row, target->column, STAR_RINGS);
    Square retreated = position->turn.retreated;
    attack->standing = standing & ~(retreated == NO_SQUARE ? 0 : army_at(army, retreated));
    FOR_EACH_BIT (unit, standing) {
        int cell = cell_of(target, army, unit);
        attack->own[unit] = bit(cell);
        attack->attackers |= bit(cell);
        attack->pinned |= (Star)bits_have(position->moved, unit) << cell;
        attack->cavalry |= (Star)bits_have(army->cavalry & attack->standing, unit) << cell;
    }
    Star columns = star_columns(attack->cavalry) & target->charging;
    FOR_EACH_BIT (unit, attack->standing) {
        attack->share[unit] = (uint8_t)fire_from(target, unit, attack->own[unit], columns);
        found->online_margin += attack->share[unit];
        found->offline |= (UnitSet)(attack->share[unit] > 0) << unit;
    }
    FOR_EACH_BIT (unit, position->turn.battle ? 0 : target->near & ~position->moved) {
        Star useful = target->fires[unit] | attack->blocks_support |
                      (target->charges[unit] & target->charging);
        attack->reach[unit] = target->reach[unit] & useful & ~excluded[unit] & ~attack->own[unit];
        attack->movers |= (UnitSet)(attack->reach[unit] != 0) << unit;
    }
    found->offline = (found->offline | (attack->movers & ~army->relays)) & ~army->online;
}

/* What each unit could add with its move, and the sum of the largest few. */
typedef struct {
    alignas(32) int8_t of[MAX_UNITS];
    int sum, least; /* of those few, with 0 for each that is lacking */
} Gains;

LANES_INLINE void sum_largest(Gains *gains, int few) {
    Lanes left = lanes_subtract(lanes_splat(INT8_MAX), lanes_load(gains->of));
    for (gains->sum = gains->least = 0; few > 0;) {
        int lack = lanes_least(left);
        Lanes largest = lanes_equal(left, lanes_splat(lack));
        int count = int_min(bits_count(lanes_to_bits(largest)), few);
        gains->least = INT8_MAX - lack;
        gains->sum += count * gains->least;
        few -= count;
        left = lanes_or(left, largest);
    }
}

/* The sum if one of the moves goes to a unit that gains this much by it. */
static inline int sum_with(const Gains *gains, int unit, int gain) {
    return gains->sum - int_max(gains->of[unit], gains->least) + gain;
}

/* The margin that the moves could bring is at most the lesser of two: one that gets the blocking of
 * support for free, and one that lets every unit have the same cell that blocks. */
typedef struct {
    int base, free_blocks;
    Gains fire, with_blocks;
} Bound;

/* If a unit's move gains so much in fire, and stops so much support. */
static inline int bound_with(const Bound *bound, int unit, int fire, int blocked) {
    return bound->base + int_min(sum_with(&bound->fire, unit, fire) + bound->free_blocks,
                                 sum_with(&bound->with_blocks, unit, fire + blocked));
}

/* Cavalry on `columns` is taken to charge, even where there is still a gap before it. */
static inline int bound_margin(Attack *attack, Star columns, int moves, Bound *bound) {
    const Target *target = attack->target;
    FOR_EACH_BIT (unit, attack->standing) {
        attack->hope[unit] = (uint8_t)fire_from(target, unit, attack->own[unit], columns);
        bound->base += attack->hope[unit];
    }
    Star blocks_support = 0;
    FOR_EACH_BIT (unit, attack->movers) {
        Star cells = attack->reach[unit] & ~attack->pinned;
        int gain = int_max(fire_from(target, unit, cells, columns) - attack->hope[unit], 0);
        bound->fire.of[unit] = (int8_t)gain;
        FOR_EACH_BIT (cell, cells & attack->blocks_support)
            gain = int_max(gain, fire_from(target, unit, bit(cell), columns) - attack->hope[unit] +
                                     attack->support_blocked[cell]);
        bound->with_blocks.of[unit] = (int8_t)gain;
        blocks_support |= cells & attack->blocks_support;
    }
    FOR_EACH_BIT (cell, blocks_support & ~star_shadow(blocks_support))
        bound->free_blocks += attack->support_blocked[cell];
    sum_largest(&bound->fire, moves);
    if (blocks_support)
        sum_largest(&bound->with_blocks, moves);
    else
        bound->with_blocks = bound->fire;
    return bound->base + int_min(bound->fire.sum + bound->free_blocks, bound->with_blocks.sum);
}

static inline void add_approach(Approaches *found, Approach approach) {
    int slot = int_min(found->count, MAX_APPROACHES - 1);
    found->count = slot + 1;
    for (; slot > 0 && found->approaches[slot - 1].priority < approach.priority; slot--)
        found->approaches[slot] = found->approaches[slot - 1];
    found->approaches[slot] = approach;
}

static inline void list_approaches(const Attack *attack, UnitSet able, Star columns,
                                   const Bound *bound, int wanted, bool trapping,
                                   Approaches *found) {
    const Army *army = attack->army;
    Star once = 0;
    Star twice = 0;
    Star sought = 0; /* by a unit that would gain there */
    Star wanted_by_cavalry = 0;
    FOR_EACH_BIT (unit, attack->movers) {
        Star cells = attack->reach[unit];
        twice |= once & cells;
        once |= cells;
        sought |= attack->share[unit] ? 0 : cells;
        wanted_by_cavalry |= bits_have(army->cavalry, unit) ? cells & columns : 0;
    }
    Star column_ends = (star_columns(attack->cavalry) << DIRECTIONS | STAR_FIRST_RING) & columns;
    FOR_EACH_BIT (unit, able & (attack->movers | attack->standing)) {
        Star own = attack->own[unit];
        bool is_cavalry = bits_have(army->cavalry, unit);
        if ((own & (attack->share[unit] ? 0 : sought) ||
             (own & wanted_by_cavalry && !is_cavalry)) &&
            bound_with(bound, unit, -attack->hope[unit], 0) >= wanted)
            found->in_the_way |= bit(unit);
        Star cells = bits_have(attack->movers, unit) ? attack->reach[unit] & ~attack->attackers : 0;
        FOR_EACH_BIT (cell, cells) {
            int hope = fire_from(attack->target, unit, bit(cell), columns) - attack->hope[unit];
            if (bound_with(bound, unit, hope, attack->support_blocked[cell]) < wanted)
                continue;
            int gain = fire_from(attack->target, unit, bit(cell), column_ends) -
                       attack->share[unit] + attack->support_blocked[cell];
            bool useful = gain > 0 || (gain == 0 && own & (sought | wanted_by_cavalry)) ||
                          (is_cavalry && bits_have(columns, cell) &&
                           !(own & star_columns(attack->cavalry))) ||
                          (trapping && cell < DIRECTIONS);
            /* Ties go to the head of a column, to uncontested cells and to slow units. */
            int priority = 8 * gain + 4 * (is_cavalry && (bit(cell) << DIRECTIONS & columns)) -
                           2 * bits_have(twice, cell) - bits_have(army->swift, unit);
            if (useful)
                add_approach(found, (Approach){(uint8_t)unit, (uint8_t)cell, (int16_t)priority});
        }
    }
}

void approaches_find(const Position *position, const Target *target, UnitSet able,
                     const Star excluded[MAX_UNITS], int wanted, bool trapping, Approaches *found) {
    Attack attack;
    attack.target = target;
    attack.army = &position->armies[position->turn.side];
    attack.attackers = attack.cavalry = attack.pinned = attack.blocks_support = attack.movers = 0;
    memset(attack.support_blocked, 0, sizeof attack.support_blocked);
    memset(attack.own, 0, sizeof attack.own);
    memset(attack.share, 0, sizeof attack.share);
    memset(attack.hope, 0, sizeof attack.hope);
    Combat combat;
    combat_assess(position, target->square, &combat);
    found->margin = combat.attack - combat.defense;
    found->online_margin = -combat.defense;
    found->offline = found->in_the_way = 0;
    found->count = 0;
    locate_support(&attack, &combat);
    locate_attackers(&attack, position, excluded, found);

    Star cavalry_cells = attack.cavalry;
    FOR_EACH_BIT (unit, attack.movers & attack.army->cavalry)
        cavalry_cells |= attack.reach[unit] & ~attack.pinned;
    Star columns = star_columns(cavalry_cells & target->charging);
    Bound bound = {.base = -combat.defense};
    found->bound =
        bound_margin(&attack, columns, MOVES_PER_TURN - position->turn.move_count, &bound);
    if (found->bound >= wanted)
        list_approaches(&attack, able, columns, &bound, wanted, trapping, found);
}
