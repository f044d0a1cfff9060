#include "search/tactics/approaches.h"

#include "search/tactics/reach.h"
#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/combat.h"

enum { LARGEST_GAIN = 31, NO_CELL = -1 };

/* The target's star, and the attackers around it. */
typedef struct {
    const Position *position;
    const Army *army;
    Square square;
    int row, column;
    Star clear, charging; /* where an attacker fires from, and where it may charge from */
    Star defenders, attackers, riders;
    Star screens;                 /* cells that would stop some support */
    uint8_t screened[STAR_CELLS]; /* and how much */
    UnitSet movers;               /* the units near enough that have not moved */
    int8_t cell_of[MAX_UNITS];    /* of each attacker, or NO_CELL */
    uint8_t share[MAX_UNITS];     /* what it adds if online */
    Star reach[MAX_UNITS];        /* the cells that it could go to, were its friends not there */
} Field;

static inline int fire_from(const Field *field, int unit, int cell, Star charging) {
    const UnitType *type = unit_type(field->army->kind[unit]);
    if (bits_have(field->army->cavalry, unit) && bits_have(charging, cell))
        return type->attack + CHARGE_BONUS;
    return bits_have(field->clear & star_within(type->range), cell) * type->attack;
}

static inline void chart_defenders(Field *field, const Army *army, int target,
                                   const Combat *combat) {
    bool blocks = rules_have(field->position->rules, RULE_ENEMIES_BLOCK_FIRE);
    FOR_EACH_BIT (unit, army_in_line(army, field->row, field->column, STAR_RINGS) & ~bit(target)) {
        int cell =
            bearing_star_cell(army->row[unit] - field->row, army->column[unit] - field->column);
        field->defenders |= bit(cell);
        if (!blocks || !combat->defense_share[unit])
            continue;
        while ((cell -= DIRECTIONS) >= 0) {
            field->screened[cell] += combat->defense_share[unit];
            field->screens |= bit(cell);
        }
    }
    const Map *map = field->position->map;
    field->clear = map->firing[field->square] & ~(blocks ? star_shadow(field->defenders) : 0);
    field->charging = star_columns(map->charging[field->square] & ~field->defenders);
}

static inline Star reach_of(const Field *field, int unit) {
    const Army *army = field->army;
    int speed = 1 + bits_have(army->swift, unit);
    int rows = army->row[unit] - field->row;
    int columns = army->column[unit] - field->column;
    Star cells = 0;
    for (int ring = 0; ring < STAR_RINGS; ring++)
        cells |= (Star)(reach_by_row[speed][speed].directions[ring][rows + REACH_CENTRE] &
                        reach_by_column[speed][speed].directions[ring][columns + REACH_CENTRE])
                 << ring * DIRECTIONS;
    int range = unit_type(army->kind[unit])->range;
    cells &= ~field->defenders & ((field->clear & star_within(range)) | field->screens |
                                  (bits_have(army->cavalry, unit) ? field->charging : 0));
    cells &= field->position->map->firing[field->square];
    if (speed == 1 || !cells)
        return cells;

    const Position *position = field->position;
    Square from = army_square(army, unit);
    Window open = position->map->passable[from] & WINDOW_NEIGHBOURS &
                  ~bitboard_window(&position->occupied[side_other(position->turn.side)], from);
    Window window = window_spread(open);
    if (open != WINDOW_NEIGHBOURS)
        FOR_EACH_BIT (cell, cells)
            if (!bits_have(window | open, window_cell_of(from, star_square(field->square, cell))))
                cells &= ~bit(cell);
    return cells;
}

static inline void chart_attackers(Field *field, const Star barred[MAX_UNITS],
                                   Approaches *assault) {
    const Position *position = field->position;
    const Army *army = field->army;
    UnitSet standing = army_in_line(army, field->row, field->column, STAR_RINGS);
    Square retreated = position->turn.retreated;
    UnitSet resting = retreated == NO_SQUARE ? 0 : army_at(army, retreated);
    memset(field->cell_of, NO_CELL, sizeof field->cell_of);
    FOR_EACH_BIT (unit, standing) {
        int cell =
            bearing_star_cell(army->row[unit] - field->row, army->column[unit] - field->column);
        field->cell_of[unit] = (int8_t)cell;
        field->attackers |= bit(cell);
        field->riders |= (Star)bits_have(army->cavalry & ~resting, unit) << cell;
    }
    FOR_EACH_BIT (unit, standing & ~resting) {
        field->share[unit] = (uint8_t)fire_from(field, unit, field->cell_of[unit],
                                                star_columns(field->riders) & field->charging);
        assault->hope += field->share[unit];
        assault->sleepers |= (UnitSet)(field->share[unit] > 0) << unit;
    }
    UnitSet near = army_within(army, field->row, field->column, CHARGE_DEPTH) |
                   (army_within(army, field->row, field->column, CHARGE_DEPTH + 2) & army->swift);
    FOR_EACH_BIT (unit, position->turn.battle ? 0 : near & ~position->moved) {
        Star own = field->cell_of[unit] == NO_CELL ? 0 : bit(field->cell_of[unit]);
        field->reach[unit] = reach_of(field, unit) & ~barred[unit] & ~own;
        field->movers |= (UnitSet)(field->reach[unit] != 0) << unit;
    }
    assault->sleepers = (assault->sleepers | (field->movers & ~army->relays)) & ~army->online;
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
static inline Star usable_cells(const Field *field) {
    Star cells = ~field->attackers;
    FOR_EACH_BIT (unit, field->army->alive & ~field->position->moved)
        cells |= field->cell_of[unit] == NO_CELL ? 0 : bit(field->cell_of[unit]);
    return cells;
}

static inline int best_fire(const Field *field, int unit, Star cells, Star columns) {
    const UnitType *type = unit_type(field->army->kind[unit]);
    if (bits_have(field->army->cavalry, unit) && cells & columns)
        return type->attack + CHARGE_BONUS;
    return cells & field->clear & star_within(type->range) ? type->attack : 0;
}

/* The most that the moves can add: the lesser of a bound that lets every unit have the same
 * screening cell, and one that gets the screening for free. */
static inline int bound_gain(const Field *field, Star usable, Star columns, int moves) {
    Gains fire = {{0}, 0};
    Gains with_screens = {{0}, 0};
    Star screens = 0;
    FOR_EACH_BIT (unit, field->movers) {
        Star cells = field->reach[unit] & usable;
        int gain = best_fire(field, unit, cells, columns) - field->share[unit];
        gains_add(&fire, gain);
        FOR_EACH_BIT (cell, cells & field->screens)
            gain = int_max(gain, fire_from(field, unit, cell, columns) - field->share[unit] +
                                     field->screened[cell]);
        gains_add(&with_screens, gain);
        screens |= cells & field->screens;
    }
    int screened = 0;
    FOR_EACH_BIT (cell, screens & ~star_shadow(screens))
        screened += field->screened[cell];
    int drawn_in = 0; /* riders that charge once others fill the gap before them */
    FOR_EACH_BIT (cell, field->riders & columns & ~star_columns(field->riders))
        drawn_in +=
            CHARGE_BONUS +
            (bits_have(field->clear & star_within(2), cell) ? 0 : unit_type(CAVALRY)->attack);
    return drawn_in + int_min(sum_of_largest(fire.counts, fire.sizes, moves) + screened,
                              sum_of_largest(with_screens.counts, with_screens.sizes, moves));
}

static inline void add_approach(Approaches *assault, Approach approach) {
    int slot = int_min(assault->count, MAX_APPROACHES - 1);
    assault->count = slot + 1;
    for (; slot > 0 && assault->approaches[slot - 1].merit < approach.merit; slot--)
        assault->approaches[slot] = assault->approaches[slot - 1];
    assault->approaches[slot] = approach;
}

static inline void list_approaches(const Field *field, UnitSet able, Star columns, bool trapping,
                                   Approaches *assault) {
    const Army *army = field->army;
    Star once = 0;
    Star twice = 0;
    Star wanted = 0; /* by a unit that would gain there */
    Star wanted_by_riders = 0;
    FOR_EACH_BIT (unit, field->movers) {
        Star cells = field->reach[unit];
        twice |= once & cells;
        once |= cells;
        wanted |= field->share[unit] ? 0 : cells;
        wanted_by_riders |= bits_have(army->cavalry, unit) ? cells & columns : 0;
    }
    Star led = (star_columns(field->riders) << DIRECTIONS | STAR_FIRST_RING) & columns;
    FOR_EACH_BIT (unit, able) {
        int from = field->cell_of[unit];
        Star own = from == NO_CELL ? 0 : bit(from);
        bool rides = bits_have(army->cavalry, unit);
        if (own & (field->share[unit] ? 0 : wanted) || (own & wanted_by_riders && !rides))
            assault->hinderers |= bit(unit);
        Star cells = bits_have(field->movers, unit) ? field->reach[unit] & ~field->attackers : 0;
        FOR_EACH_BIT (cell, cells) {
            int gain =
                fire_from(field, unit, cell, led) - field->share[unit] + field->screened[cell];
            bool useful =
                gain > 0 || (gain == 0 && own & (wanted | wanted_by_riders)) ||
                (rides && bits_have(columns, cell) && !(own & star_columns(field->riders))) ||
                (trapping && cell < DIRECTIONS);
            /* Among equal gains: lead a column, leave contested cells to others, slow units first.
             */
            int merit = 8 * gain + 4 * (rides && (bit(cell) << DIRECTIONS & columns)) -
                        2 * bits_have(twice, cell) - bits_have(army->swift, unit);
            if (useful)
                add_approach(assault, (Approach){(uint8_t)unit, (uint8_t)cell, (int16_t)merit});
        }
    }
}

void approaches_find(const Position *position, int target, UnitSet able,
                     const Star barred[MAX_UNITS], int wanted, bool trapping, Approaches *assault) {
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    Field field = {.position = position,
                   .army = &position->armies[position->turn.side],
                   .square = army_square(enemy, target),
                   .row = enemy->row[target],
                   .column = enemy->column[target]};
    Combat combat;
    combat_assess(position, field.square, &combat);
    assault->margin = combat.attack - combat.defense;
    assault->hope = -combat.defense;
    assault->sleepers = assault->hinderers = 0;
    assault->count = 0;
    chart_defenders(&field, enemy, target, &combat);
    chart_attackers(&field, barred, assault);

    Star usable = usable_cells(&field);
    Star ridden = field.riders;
    FOR_EACH_BIT (unit, field.movers & field.army->cavalry)
        ridden |= field.reach[unit] & usable;
    Star columns = star_columns(ridden & field.charging);
    assault->bound = assault->hope + bound_gain(&field, usable, columns,
                                                MOVES_PER_TURN - position->turn.move_count);
    if (assault->bound >= wanted)
        list_approaches(&field, able, columns, trapping, assault);
}
