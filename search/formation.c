#include "search/formation.h"

#include "src/game/army.h"
#include "src/game/combat.h"
#include "src/game/network.h"

enum {
    HALF_ROWS = ROWS / 2,
    IMPROVING_STEPS = 400,
    ENOUGH_DEFENSE = 26,
    RELAY_DEPTH = 2, /* rows behind the middle of the fighting units */
    OFFLINE_FAULT = 10000
};

static void place_unit(const Formation *formation, int index, Setup *setup) {
    Cell *cell = &setup->cells[formation->squares[index]];
    *cell = (Cell){cell->terrain, true, (uint8_t)formation->side, (uint8_t)deployment_kind(index)};
}

void formation_place(const Formation *formation, Setup *setup) {
    for (int index = 0; index < ARMY_UNITS; index++)
        place_unit(formation, index, setup);
}

/* Rows from the border: 0 to 9 in the side's half, and negative in the other. */
static int depth_of(Side side, int row) {
    return side == NORTH ? HALF_ROWS - 1 - row : row - HALF_ROWS;
}

static int row_at_depth(Side side, int depth) {
    return side == NORTH ? HALF_ROWS - 1 - depth : HALF_ROWS + depth;
}

/* Whether the side may deploy there, if it is empty. */
static bool is_allowed(const Position *position, Side side, int row, int column) {
    return square_exists(row, column) && depth_of(side, row) >= 0 &&
           position->map->terrain[square_at(row, column)] != TERRAIN_MOUNTAIN &&
           position_arsenal_at(position, side_other(side), square_at(row, column)) < 0;
}

/* The free square nearest to `centre` on which a new unit would be online, or NO_SQUARE. */
static Square nearest_online(const Position *position, Side side, bool relay, Square centre) {
    Bitboard lit;
    network_lit_squares(position, side, &lit);
    bool anywhere = !rules_have(position->rules, RULE_NETWORKS);
    Square best = NO_SQUARE;
    int least = INT16_MAX;
    for (Square square = 0; square < (Square)SQUARES; square++) {
        int rows = square_row(square) - square_row(centre);
        int columns = square_column(square) - square_column(centre);
        int distance = rows * rows + columns * columns;
        if (distance < least && !bitboard_has(&position->units, square) &&
            is_allowed(position, side, square_row(square), square_column(square)) &&
            (anywhere || bitboard_has(&lit, square) ||
             (!relay && network_covers(position, side, square)))) {
            least = distance;
            best = square;
        }
    }
    return best;
}

/* Packs the army a unit at a time, and leaves it in `position`. */
static bool pack(Formation *formation, Setup *setup, Rules rules, Square centre, Square rear,
                 Map *map, Position *position) {
    Side side = formation->side;
    position_init(position, map, setup, rules);
    for (int index = 0; index < ARMY_UNITS; index++) {
        bool relay = index < ARMY_RELAYS;
        formation->squares[index] = nearest_online(position, side, relay, relay ? rear : centre);
        if (formation->squares[index] == NO_SQUARE)
            return false;
        place_unit(formation, index, setup);
        position_init(position, map, setup, rules);
    }
    return position->armies[side].online == position->armies[side].alive;
}

bool formation_huddle(const Setup *terrain, Rules rules, Side side, Square centre, Square rear,
                      Formation *formation) {
    Setup setup = *terrain;
    Map map;
    Position position;
    formation->side = side;
    return pack(formation, &setup, rules, centre, rear, &map, &position);
}

void formation_mutate(Formation *formation, const Position *position, Random *random) {
    int index = random_below(random, 4) ? random_below(random, ARMY_UNITS)
                                        : random_below(random, ARMY_RELAYS);
    Square beside =
        formation->squares[random_below(random, 2) ? index : random_below(random, ARMY_UNITS)];
    int reach = index < ARMY_RELAYS ? 1 + random_below(random, 6) : 1 + random_below(random, 2);
    int row = square_row(beside) + random_below(random, 2 * reach + 1) - reach;
    int column = square_column(beside) + random_below(random, 2 * reach + 1) - reach;
    if (!is_allowed(position, formation->side, row, column))
        return;
    for (int other = 0; other < ARMY_UNITS; other++)
        if (formation->squares[other] == square_at(row, column))
            formation->squares[other] = formation->squares[index];
    formation->squares[index] = square_at(row, column);
}

void formation_switch(Position *position, const Formation *from, const Formation *to) {
    Army *army = &position->armies[from->side];
    int units[ARMY_UNITS];
    for (int index = 0; index < ARMY_UNITS; index++)
        units[index] = army_unit_at(army, from->squares[index]);
    for (int index = 0; index < ARMY_UNITS; index++) {
        army->row[units[index]] = (int8_t)square_row(to->squares[index]);
        army->column[units[index]] = (int8_t)square_column(to->squares[index]);
        Square changed[] = {from->squares[index], to->squares[index]};
        for (int end = 0; end < 2; end++) {
            bitboard_flip(&position->occupied[from->side], changed[end]);
            bitboard_flip(&position->units, changed[end]);
        }
    }
    network_rebuild(position);
}

/* How many relays and arsenals light some of the units. */
static int count_sources(const Position *position, Side side, UnitSet units) {
    const Army *army = &position->armies[side];
    int count = 0;
    for (int index = 0; index < army->relay_count + army->arsenal_count; index++)
        count += (index >= army->relay_count || bits_have(army->radiating, index)) &&
                 position->sources[index][side].lights & units;
    return count;
}

int formation_faults(const Position *position, Side side) {
    const Army *army = &position->armies[side];
    UnitSet fighters = army->alive & ~army->relays;
    Lanes counted = lanes_from_bits(fighters);
    int count = bits_count(fighters);
    int row = (lanes_sum(lanes_and(lanes_load(army->row), counted)) + count / 2) / count;
    int column = (lanes_sum(lanes_and(lanes_load(army->column), counted)) + count / 2) / count;
    int faults =
        OFFLINE_FAULT * bits_count(army->alive & ~army->online) +
        4 * lanes_sum(lanes_and(offsets_distance(army_offsets(army, row, column)), counted));
    FOR_EACH_BIT (unit, fighters)
        faults += int_max(ENOUGH_DEFENSE + combat_margin(position, side, unit), 0);
    if (!rules_have(position->rules, RULE_NETWORKS))
        return faults;
    faults += 40 * int_max(3 - count_sources(position, side, fighters), 0);
    FOR_EACH_BIT (relay, army->alive & army->relays) {
        int behind = depth_of(side, army->row[relay]) - depth_of(side, row);
        int away = square_distance(army_square(army, relay), square_at(row, column));
        faults += 15 * int_max(RELAY_DEPTH - behind, 0) + 5 * int_max(away - 5, 0) +
                  30 * !bits_have(army->radiating, relay);
    }
    return faults;
}

bool formation_random(const Setup *terrain, Rules rules, Side side, Random *random,
                      Formation *formation) {
    Setup setup = *terrain;
    Map map;
    Position position;
    int column = 2 + random_below(random, COLUMNS - 4);
    Square centre = square_at(row_at_depth(side, 1 + random_below(random, 4)), column);
    int depth = int_min(depth_of(side, square_row(centre)) + RELAY_DEPTH + 1, HALF_ROWS - 1);
    Square rear = square_at(row_at_depth(side, depth), square_column(centre));
    formation->side = side;
    if (!pack(formation, &setup, rules, centre, rear, &map, &position))
        return false;
    int faults = formation_faults(&position, side);
    for (int step = 0; step < IMPROVING_STEPS; step++) {
        Formation changed = *formation;
        formation_mutate(&changed, &position, random);
        Position after;
        position_copy(&after, &position);
        formation_switch(&after, formation, &changed);
        int changed_faults = formation_faults(&after, side);
        if (changed_faults <= faults) {
            faults = changed_faults;
            *formation = changed;
            position_copy(&position, &after);
        }
    }
    return true;
}
