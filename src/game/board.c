#include "src/game/board.h"

#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/game/network.h"

SIMD_DISPATCH(movegen_list_actions)
SIMD_DISPATCH(make_action)
SIMD_DISPATCH(combat_assess)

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

bool position_unit_at(const Position *position, Square square, UnitInfo *unit) {
    if (!bitboard_has(&position->units, square))
        return false;
    Side side = position_holds(position, NORTH, square) ? NORTH : SOUTH;
    const Army *army = &position->armies[side];
    int number = army_unit_at(army, square);
    *unit = (UnitInfo){side, army->kind[number], square, bits_have(army->online, number),
                       side == position->turn.side && bits_have(position->moved, number)};
    return true;
}

int position_units(const Position *position, UnitInfo units[SIDES * MAX_UNITS]) {
    int count = 0;
    FOR_EACH_SQUARE (square, &position->units)
        count += position_unit_at(position, square, &units[count]);
    return count;
}

Terrain position_terrain(const Position *position, Square square) {
    for (Side side = NORTH; side <= SOUTH; side++)
        if (position_arsenal_at(position, side, square) >= 0)
            return terrain_arsenal(side);
    return position->map->terrain[square];
}

void position_legal_actions(const Position *position, ActionList *list) {
    movegen_list_actions_on[position->map->path](position, list);
}

void position_legal_actions_at(const Position *position, Square square, ActionList *list) {
    position_legal_actions(position, list);
    int kept = 0;
    for (int index = 0; index < list->count; index++) {
        Action action = list->actions[index];
        if ((action.kind == ACTION_MOVE ? action.from : action.to) == square)
            list->actions[kept++] = action;
    }
    list->count = kept;
}

void position_play(Position *position, Action action) {
    make_action_on[position->map->path](position, action);
}

const char *position_try(Position *position, Action action) {
    const char *reason = legality_refusal(position, action);
    if (!reason)
        position_play(position, action);
    return reason;
}

int position_rays(const Position *position, Side side, Ray rays[MAX_RAYS]) {
    const Army *army = &position->armies[side];
    int count = 0;
    for (int index = 0; index < army->relay_count + army->arsenal_count; index++) {
        const Source *source = &position->sources[index][side];
        if (!source_radiates(position, side, index))
            continue;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int length = source->length[direction];
            Square end = (Square)(source->square + length * direction_step(direction));
            if (length)
                rays[count++] = (Ray){source->square, end, direction, length};
        }
    }
    return count;
}

Bitboard position_lit_squares(const Position *position, Side side) {
    Bitboard lit;
    network_lit_squares(position, side, &lit);
    return lit;
}

static void add_units(Bitboard *squares, const Army *army, UnitSet units) {
    FOR_EACH_BIT (unit, units)
        bitboard_add(squares, army_square(army, unit));
}

Bitboard position_offline(const Position *position) {
    Bitboard squares = {{0}};
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        add_units(&squares, army, army->alive & ~army->online);
    }
    return squares;
}

const char *effect_name(EffectKind kind) {
    static const char *const names[] = {"move", "arsenal", "pass", "fail", "retreat", "capture"};
    return names[kind];
}

static void list_shares(const Position *position, Side side, const uint8_t values[MAX_UNITS],
                        CombatShares *shares) {
    FOR_EACH_SQUARE (square, &position->occupied[side]) {
        int value = values[army_unit_at(&position->armies[side], square)];
        if (value) {
            shares->units[shares->count].square = square;
            shares->units[shares->count++].value = value;
        }
    }
}

CombatReport position_combat(const Position *position, Square target) {
    Combat combat;
    combat_assess_on[position->map->path](position, target, &combat);
    int margin = combat.attack - combat.defense;
    CombatReport report = {.result = margin >= CAPTURE_MARGIN   ? EFFECT_CAPTURE
                                     : margin == RETREAT_MARGIN ? EFFECT_RETREAT
                                                                : EFFECT_FAIL,
                           .attack = combat.attack,
                           .defense = combat.defense,
                           .terrain = combat.terrain};
    list_shares(position, side_other(combat.defender), combat.attack_share, &report.attackers);
    list_shares(position, combat.defender, combat.defense_share, &report.defenders);
    return report;
}

ActionEffect position_effect(const Position *position, Action action) {
    ActionEffect effect = {.action = action,
                           .side = position->turn.side,
                           .kind = action.kind == ACTION_MOVE ? EFFECT_MOVE : EFFECT_PASS,
                           .removed = NO_SQUARE};
    if (action.kind == ACTION_ATTACK)
        effect.kind = position_combat(position, action.to).result;
    Position after = *position;
    position_play(&after, action);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *was = &position->armies[side];
        const Army *now = &after.armies[side];
        if (now->arsenal_count < was->arsenal_count)
            effect.kind = EFFECT_ARSENAL;
        if (now->alive != was->alive)
            effect.removed = action.to;
        add_units(&effect.went_offline, now, was->online & now->alive & ~now->online);
        add_units(&effect.came_online, now, now->online & ~was->online);
    }
    return effect;
}
