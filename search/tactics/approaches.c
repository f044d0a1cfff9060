#include "search/tactics/approaches.h"

#include "search/tactics/reach.h"
#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/combat.h"
#include "src/game/movegen.h"

enum { LARGEST_GAIN = 31, NO_CELL = -1 };

/* The target's star, and the attackers around it. */
typedef struct {
    const Position *position;
    const Army *army;
    Square square;
    int row, column;
    Star clear, charging; /* where an attacker fires from, and where it may charge from */
    Star defenders, attackers, cavalry;
    Star blocks_support;                 /* cells that would stop some support */
    uint8_t support_blocked[STAR_CELLS]; /* and how much */
    UnitSet movers;                      /* the units near enough that have not moved */
    int8_t cell_of[MAX_UNITS];           /* of each attacker, or NO_CELL */
    uint8_t share[MAX_UNITS];            /* what it adds if online */
    Star reach[MAX_UNITS]; /* the cells that it could go to, were its friends not there */
} Attack;

static inline int fire_from(const Attack *attack, int unit, int cell, Star charging) {
    const UnitType *type = unit_type(attack->army->kind[unit]);
    if (bits_have(attack->army->cavalry, unit) && bits_have(charging, cell))
        return type->attack + CHARGE_BONUS;
    return bits_have(attack->clear & star_within(type->range), cell) * type->attack;
}

static inline void locate_defenders(Attack *attack, const Army *army, int target,
                                    const Combat *combat) {
    bool blocks = rules_have(attack->position->rules, RULE_ENEMIES_BLOCK_FIRE);
    FOR_EACH_BIT (unit,
                  army_in_line(army, attack->row, attack->column, STAR_RINGS) & ~bit(target)) {
        int cell =
            bearing_star_cell(army->row[unit] - attack->row, army->column[unit] - attack->column);
        attack->defenders |= bit(cell);
        if (!blocks || !combat->defense_share[unit])
            continue;
        while ((cell -= DIRECTIONS) >= 0) {
            attack->support_blocked[cell] += combat->defense_share[unit];
            attack->blocks_support |= bit(cell);
        }
    }
    const Map *map = attack->position->map;
    attack->clear = map->firing[attack->square] & ~(blocks ? star_shadow(attack->defenders) : 0);
    attack->charging = star_columns(map->charging[attack->square] & ~attack->defenders);
}

static inline Star reach_of(const Attack *attack, int unit) {
    const Army *army = attack->army;
    int speed = 1 + bits_have(army->swift, unit);
    int rows = army->row[unit] - attack->row;
    int columns = army->column[unit] - attack->column;
    Star cells = 0;
    for (int ring = 0; ring < STAR_RINGS; ring++)
        cells |= (Star)(reach_by_row[speed][speed].directions[ring][rows + REACH_CENTRE] &
                        reach_by_column[speed][speed].directions[ring][columns + REACH_CENTRE])
                 << ring * DIRECTIONS;
    int range = unit_type(army->kind[unit])->range;
    cells &= ~attack->defenders & ((attack->clear & star_within(range)) | attack->blocks_support |
                                   (bits_have(army->cavalry, unit) ? attack->charging : 0));
    cells &= attack->position->map->firing[attack->square];
    if (speed == 1 || !cells)
        return cells;

    const Position *position = attack->position;
    Square from = army_square(army, unit);
    Window open = position->map->passable[from] & WINDOW_NEIGHBOURS &
                  ~bitboard_window(&position->occupied[side_other(position->turn.side)], from);
    Window window = movegen_rides(position->rules, open);
    if (open != WINDOW_NEIGHBOURS)
        FOR_EACH_BIT (cell, cells)
            if (!bits_have(window | open, window_cell_of(from, star_square(attack->square, cell))))
                cells &= ~bit(cell);
    return cells;
}

static inline void locate_attackers(Attack *attack, const Star excluded[MAX_UNITS],
                                    Approaches *found) {
    const Position *position = attack->position;
    const Army *army = attack->army;
    UnitSet standing = army_in_line(army, attack->row, attack->column, STAR_RINGS);
    Square retreated = position->turn.retreated;
    UnitSet resting = retreated == NO_SQUARE ? 0 : army_at(army, retreated);
    memset(attack->cell_of, NO_CELL, sizeof attack->cell_of);
    FOR_EACH_BIT (unit, standing) {
        int cell =
            bearing_star_cell(army->row[unit] - attack->row, army->column[unit] - attack->column);
        attack->cell_of[unit] = (int8_t)cell;
        attack->attackers |= bit(cell);
        attack->cavalry |= (Star)bits_have(army->cavalry & ~resting, unit) << cell;
    }
    FOR_EACH_BIT (unit, standing & ~resting) {
        attack->share[unit] = (uint8_t)fire_from(attack, unit, attack->cell_of[unit],
                                                 star_columns(attack->cavalry) & attack->charging);
        found->online_margin += attack->share[unit];
        found->offline |= (UnitSet)(attack->share[unit] > 0) << unit;
    }
    UnitSet near = army_within(army, attack->row, attack->column, CHARGE_DEPTH) |
                   (army_within(army, attack->row, attack->column, CHARGE_DEPTH + 2) & army->swift);
    FOR_EACH_BIT (unit, position->turn.battle ? 0 : near & ~position->moved) {
        Star own = attack->cell_of[unit] == NO_CELL ? 0 : bit(attack->cell_of[unit]);
        attack->reach[unit] = reach_of(attack, unit) & ~excluded[unit] & ~own;
        attack->movers |= (UnitSet)(attack->reach[unit] != 0) << unit;
    }
    found->offline = (found->offline | (attack->movers & ~army->relays)) & ~army->online;
}

/* The sum of the largest few gains, given how many there are of each size. */
static inline int sum_of_largest(const uint8_t counts[], uint32_t sizes, int wanted) {
    int sum = 0;
    while (sizes && wanted > 0) {
        int size = bits_last(sizes);
        sum += size * int_min(counts[size], wanted);
        wanted -= counts[size];
        sizes &= ~bit(size);
    }
    return sum;
}

typedef struct {
    uint8_t counts[LARGEST_GAIN + 1];
    uint32_t sizes;
} Gains;

static inline void gains_add(Gains *gains, int gain) {
    gain = int_clamp(gain, 0, LARGEST_GAIN);
    gains->counts[gain]++;
    gains->sizes |= bit(gain);
}

/* The cells that are empty, or held by an attacker that may yet leave. */
static inline Star usable_cells(const Attack *attack) {
    Star cells = ~attack->attackers;
    FOR_EACH_BIT (unit, attack->army->alive & ~attack->position->moved)
        cells |= attack->cell_of[unit] == NO_CELL ? 0 : bit(attack->cell_of[unit]);
    return cells;
}

static inline int best_fire(const Attack *attack, int unit, Star cells, Star columns) {
    const UnitType *type = unit_type(attack->army->kind[unit]);
    if (bits_have(attack->army->cavalry, unit) && cells & columns)
        return type->attack + CHARGE_BONUS;
    return cells & attack->clear & star_within(type->range) ? type->attack : 0;
}

/* The most that the moves can add: the lesser of a bound that lets every unit have the same
 * support-blocking cell, and one that gets the blocking for free. */
static inline int bound_gain(const Attack *attack, Star usable, Star columns, int moves) {
    Gains fire = {{0}, 0};
    Gains with_blocks = {{0}, 0};
    Star blocks_support = 0;
    FOR_EACH_BIT (unit, attack->movers) {
        Star cells = attack->reach[unit] & usable;
        int gain = best_fire(attack, unit, cells, columns) - attack->share[unit];
        gains_add(&fire, gain);
        FOR_EACH_BIT (cell, cells & attack->blocks_support)
            gain = int_max(gain, fire_from(attack, unit, cell, columns) - attack->share[unit] +
                                     attack->support_blocked[cell]);
        gains_add(&with_blocks, gain);
        blocks_support |= cells & attack->blocks_support;
    }
    int support_blocked = 0;
    FOR_EACH_BIT (cell, blocks_support & ~star_shadow(blocks_support))
        support_blocked += attack->support_blocked[cell];
    int joining = 0; /* cavalry that charges once the gap before it is filled */
    FOR_EACH_BIT (cell, attack->cavalry & columns & ~star_columns(attack->cavalry))
        joining +=
            CHARGE_BONUS +
            (bits_have(attack->clear & star_within(2), cell) ? 0 : unit_type(CAVALRY)->attack);
    return joining + int_min(sum_of_largest(fire.counts, fire.sizes, moves) + support_blocked,
                             sum_of_largest(with_blocks.counts, with_blocks.sizes, moves));
}

static inline void add_approach(Approaches *found, Approach approach) {
    int slot = int_min(found->count, MAX_APPROACHES - 1);
    found->count = slot + 1;
    for (; slot > 0 && found->approaches[slot - 1].priority < approach.priority; slot--)
        found->approaches[slot] = found->approaches[slot - 1];
    found->approaches[slot] = approach;
}

static inline void list_approaches(const Attack *attack, UnitSet able, Star columns, bool trapping,
                                   Approaches *found) {
    const Army *army = attack->army;
    Star once = 0;
    Star twice = 0;
    Star wanted = 0; /* by a unit that would gain there */
    Star wanted_by_cavalry = 0;
    FOR_EACH_BIT (unit, attack->movers) {
        Star cells = attack->reach[unit];
        twice |= once & cells;
        once |= cells;
        wanted |= attack->share[unit] ? 0 : cells;
        wanted_by_cavalry |= bits_have(army->cavalry, unit) ? cells & columns : 0;
    }
    Star column_ends = (star_columns(attack->cavalry) << DIRECTIONS | STAR_FIRST_RING) & columns;
    FOR_EACH_BIT (unit, able) {
        int from = attack->cell_of[unit];
        Star own = from == NO_CELL ? 0 : bit(from);
        bool is_cavalry = bits_have(army->cavalry, unit);
        if (own & (attack->share[unit] ? 0 : wanted) || (own & wanted_by_cavalry && !is_cavalry))
            found->in_the_way |= bit(unit);
        Star cells = bits_have(attack->movers, unit) ? attack->reach[unit] & ~attack->attackers : 0;
        FOR_EACH_BIT (cell, cells) {
            int gain = fire_from(attack, unit, cell, column_ends) - attack->share[unit] +
                       attack->support_blocked[cell];
            bool useful = gain > 0 || (gain == 0 && own & (wanted | wanted_by_cavalry)) ||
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

void approaches_find(const Position *position, int target, UnitSet able,
                     const Star excluded[MAX_UNITS], int wanted, bool trapping, Approaches *found) {
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    Attack attack = {.position = position,
                     .army = &position->armies[position->turn.side],
                     .square = army_square(enemy, target),
                     .row = enemy->row[target],
                     .column = enemy->column[target]};
    Combat combat;
    combat_assess(position, attack.square, &combat);
    found->margin = combat.attack - combat.defense;
    found->online_margin = -combat.defense;
    found->offline = found->in_the_way = 0;
    found->count = 0;
    locate_defenders(&attack, enemy, target, &combat);
    locate_attackers(&attack, excluded, found);

    Star usable = usable_cells(&attack);
    Star cavalry_cells = attack.cavalry;
    FOR_EACH_BIT (unit, attack.movers & attack.army->cavalry)
        cavalry_cells |= attack.reach[unit] & usable;
    Star columns = star_columns(cavalry_cells & attack.charging);
    found->bound = found->online_margin +
                   bound_gain(&attack, usable, columns, MOVES_PER_TURN - position->turn.move_count);
    if (found->bound >= wanted)
        list_approaches(&attack, able, columns, trapping, found);
}
