#include "src/game/position.h"

#include "src/base/random.h"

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
