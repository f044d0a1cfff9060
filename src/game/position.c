#include "src/game/position.h"

#include "src/base/random.h"
#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/network.h"

static void enlist(Position *position, Square square, Cell cell) {
    Army *army = &position->armies[cell.side];
    int unit = bits_count(army->alive);
    army->row[unit] = (int8_t)square_row(square);
    army->column[unit] = (int8_t)square_column(square);
    army->kind[unit] = cell.kind;
    army->alive |= bit(unit);
    army->relays |= (UnitSet)unit_is_relay(cell.kind) << unit;
    army->troops |= (UnitSet)rules_is_troop(position->rules, cell.kind) << unit;
    army->cavalry |= (UnitSet)(cell.kind == CAVALRY) << unit;
    army->swift |= (UnitSet)(unit_type(cell.kind)->speed == 2) << unit;
    bitboard_add(&position->occupied[cell.side], square);
    bitboard_add(&position->units, square);
}

static void enlist_all(Position *position, const Setup *setup, bool relays) {
    for (int square = 0; square < SQUARES; square++) {
        Cell cell = setup->cells[square];
        if (cell.occupied && unit_is_relay(cell.kind) == relays)
            enlist(position, (Square)square, cell);
    }
}

static void found_arsenals(Position *position, const Setup *setup, Side side) {
    Army *army = &position->armies[side];
    army->relay_count = (uint8_t)bits_count(army->relays);
    for (int square = 0; square < SQUARES; square++)
        if (setup->cells[square].terrain == terrain_arsenal(side))
            position->sources[army->relay_count + army->arsenal_count++][side] =
                source_at((Square)square);
    position->source_slots =
        (uint8_t)int_max(position->source_slots, army->relay_count + army->arsenal_count);
}

void position_init(Position *position, Map *map, const Setup *setup, Rules rules) {
    map_init(map, setup, rules);
    memset(position, 0, sizeof *position);
    position->map = map;
    position->rules = rules;
    position->turn = setup->turn;
    for (Side side = NORTH; side <= SOUTH; side++) {
        memset(position->armies[side].row, NOWHERE, MAX_UNITS);
        memset(position->armies[side].column, NOWHERE, MAX_UNITS);
    }
    enlist_all(position, setup, true);
    enlist_all(position, setup, false);
    found_arsenals(position, setup, NORTH);
    found_arsenals(position, setup, SOUTH);

    const Army *movers = &position->armies[setup->turn.side];
    for (int index = 0; index < setup->turn.move_count; index++)
        position->moved |= army_at(movers, setup->turn.moves[index].to);
    position->turn.battle |= setup->turn.move_count == MOVES_PER_TURN;
    network_rebuild(position);
    make_begin_turn(position);
}

void position_describe(const Position *position, Setup *setup) {
    memset(setup, 0, sizeof *setup);
    setup->turn = position->turn;
    for (int square = 0; square < SQUARES; square++)
        setup->cells[square].terrain = position->map->terrain[square];
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        for (int index = 0; index < army->arsenal_count; index++)
            setup->cells[position_arsenal(position, side, index)->square].terrain =
                (uint8_t)terrain_arsenal(side);
        FOR_EACH_BIT (unit, army->alive) {
            Cell *cell = &setup->cells[army_square(army, unit)];
            *cell = (Cell){cell->terrain, true, (uint8_t)side, army->kind[unit]};
        }
    }
}

/* The things that a key is summed from, after the kinds of unit. */
enum { KEY_ARSENAL = UNIT_KINDS, KEY_MOVED, KEY_MUST_RETREAT, KEY_RETREATED, KEY_PHASE };

static uint64_t key_of(int thing, Side side, int place) {
    return random_mix((uint64_t)(place + 2) << 8 | (uint64_t)thing << 1 | side);
}

uint64_t position_key(const Position *position) {
    const TurnState *turn = &position->turn;
    uint64_t key = position->map->key +
                   key_of(KEY_PHASE, turn->side, turn->battle * 2 + turn->attack_spent) +
                   key_of(KEY_MUST_RETREAT, turn->side, turn->must_retreat) +
                   key_of(KEY_RETREATED, turn->side, turn->retreated);
    for (int index = 0; index < turn->move_count && !turn->battle; index++)
        key += key_of(KEY_MOVED, turn->side, turn->moves[index].to);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        FOR_EACH_BIT (unit, army->alive)
            key += key_of(army->kind[unit], side, army_square(army, unit));
        for (int index = 0; index < army->arsenal_count; index++)
            key += key_of(KEY_ARSENAL, side, position_arsenal(position, side, index)->square);
    }
    return key;
}

uint64_t position_key_change(const Position *position, Action action) {
    const TurnState *turn = &position->turn;
    if (action.kind != ACTION_MOVE || turn->must_retreat != NO_SQUARE ||
        turn->move_count == MOVES_PER_TURN - 1 || bitboard_has(&position->map->arsenals, action.to))
        return 0;
    const Army *army = &position->armies[turn->side];
    UnitKind kind = army->kind[bits_first(army_at(army, action.from))];
    return key_of(kind, turn->side, action.to) - key_of(kind, turn->side, action.from) +
           key_of(KEY_MOVED, turn->side, action.to);
}
