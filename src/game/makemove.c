#include "src/game/makemove.h"

#include "src/game/combat.h"
#include "src/game/movegen.h"
#include "src/game/network_update.h"

#include <assert.h>

static inline void flip_square(Position *position, Side side, Square square) {
    bitboard_flip(&position->occupied[side], square);
    bitboard_flip(&position->units, square);
}

static void destroy_unit(Position *position, Side side, int unit) {
    Army *army = &position->armies[side];
    Square square = army_square(army, unit);
    flip_square(position, side, square);
    army->alive &= ~bit(unit);
    lanes_put(army->row, unit, NOWHERE);
    lanes_put(army->column, unit, NOWHERE);
    network_drop_friend(position, side, unit, NO_SQUARE, 0);
    if (bits_have(army->troops, unit))
        network_lift_enemy(position, side_other(side), square);
}

static inline EndCondition defeat_of(const Position *position, Side side) {
    const Army *army = &position->armies[side];
    if (!(army->alive & army->troops))
        return END_UNIT_ELIMINATION;
    if (!army->arsenal_count && rules_have(position->rules, RULE_NETWORKS))
        return END_ARSENAL_DESTRUCTION;
    bool between_turns = !position->turn.move_count && !position->turn.battle;
    if (!army_active(army) && between_turns && rules_have(position->rules, RULE_COLLAPSE_LOSES))
        return END_NETWORK_COLLAPSE;
    return END_NONE;
}

static void destroy_if_trapped(Position *position) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    int unit = army_unit_at(army, position->turn.must_retreat);
    assert(unit != NO_UNIT);
    bool may_move =
        bits_have(army_active(army), unit) || rules_have(position->rules, RULE_OFFLINE_RETREATS);
    if (!may_move || !movegen_destinations(position, side, unit)) {
        position->turn.must_retreat = NO_SQUARE;
        destroy_unit(position, side, unit);
    }
}

void make_begin_turn(Position *position) {
    if (position->turn.must_retreat != NO_SQUARE)
        destroy_if_trapped(position);
    EndCondition north = defeat_of(position, NORTH);
    EndCondition south = defeat_of(position, SOUTH);
    if (north && south)
        position->outcome = (Outcome){END_MUTUAL_DEFEAT, NORTH};
    else
        position->outcome =
            north ? (Outcome){(uint8_t)north, SOUTH} : (Outcome){(uint8_t)south, NORTH};
    assert(network_is_current(position));
}

bool make_end_turn(Position *position, int target) {
    Side defender = side_other(position->turn.side);
    int margin = target == NO_UNIT ? 0 : combat_margin(position, defender, target);
    position->turn = turn_state_begin(defender, position->turn.number + 1);
    position->moved = 0;
    if (margin >= CAPTURE_MARGIN)
        destroy_unit(position, defender, target);
    else if (margin == RETREAT_MARGIN)
        position->turn.must_retreat = army_square(&position->armies[defender], target);
    make_begin_turn(position);
    return margin >= RETREAT_MARGIN;
}

static inline void record_move(Position *position, int unit, Move move) {
    TurnState *turn = &position->turn;
    position->moved |= bit(unit);
    turn->moves[turn->move_count++] = move;
    turn->battle = turn->move_count == MOVES_PER_TURN;
    if (turn->must_retreat == NO_SQUARE)
        return;
    if (!rules_have(position->rules, RULE_RETREATER_ATTACKS))
        turn->retreated = move.to;
    turn->must_retreat = NO_SQUARE;
}

__attribute__((noinline, cold)) static void take_arsenal(Position *position, Square square) {
    Side enemy = side_other(position->turn.side);
    int index = position_arsenal_at(position, enemy, square);
    if (index < 0)
        return;
    network_remove_arsenal(position, enemy, index);
    position->turn.attack_spent = true;
    if (rules_have(position->rules, RULE_ARSENAL_ENDS_TURN) ||
        !position->armies[enemy].arsenal_count)
        make_end_turn(position, NO_UNIT);
}

LANES_INLINE void lift_unit(Position *restrict position, Side side, int unit) {
    Army *army = &position->armies[side];
    Square from = army_square(army, unit);
    army->alive ^= bit(unit);
    network_lift_friend(position, side, unit, from);
    flip_square(position, side, from);
    if (bits_have(army->troops, unit))
        network_lift_enemy(position, side_other(side), from);
}

LANES_INLINE void drop_unit(Position *restrict position, Side side, int unit, Square to) {
    Army *army = &position->armies[side];
    Square from = army_square(army, unit);
    Offsets offsets = army_offsets_from(army, coordinates_of(to));
    UnitSet neighbours = lanes_to_bits(offsets_within(offsets, 1)) & ~bit(unit);
    army->alive ^= bit(unit);
    lanes_put_from(army->row, unit, lanes_splat_word(coordinates_of(to)->rows));
    lanes_put_from(army->column, unit, lanes_splat_word(coordinates_of(to)->columns));
    network_drop_friend(position, side, unit, to, neighbours);
    flip_square(position, side, to);
    record_move(position, unit, (Move){from, to});
    if (bits_have(army->troops, unit)) {
        network_drop_enemy(position, side_other(side), to);
        if (bitboard_has(&position->map->arsenals, to))
            take_arsenal(position, to);
    }
    assert(network_is_current(position));
}

/* These three are compiled once for each side, so that the two armies lie at constant offsets. */
void make_move(Position *position, int unit, Square to) {
    assert(unit != NO_UNIT);
    if (position->turn.side == NORTH) {
        lift_unit(position, NORTH, unit);
        drop_unit(position, NORTH, unit, to);
    } else {
        lift_unit(position, SOUTH, unit);
        drop_unit(position, SOUTH, unit, to);
    }
}

void make_lift(const Position *restrict position, int unit, Lifted *restrict lifted) {
    position_copy(&lifted->position, position);
    lifted->unit = unit;
    if (position->turn.side == NORTH)
        lift_unit(&lifted->position, NORTH, unit);
    else
        lift_unit(&lifted->position, SOUTH, unit);
}

void make_drop(const Lifted *restrict lifted, Square to, Position *restrict after) {
    position_copy(after, &lifted->position);
    if (lifted->position.turn.side == NORTH)
        drop_unit(after, NORTH, lifted->unit, to);
    else
        drop_unit(after, SOUTH, lifted->unit, to);
}

/* Apart, so that a move does not pay for saving the registers that these need. */
__attribute__((noinline)) static void make_other_action(Position *position, Action action) {
    Side side = position->turn.side;
    switch (action.kind) {
    case ACTION_ATTACK:
        make_end_turn(position, army_unit_at(&position->armies[side_other(side)], action.to));
        break;
    case ACTION_PASS:
        make_end_turn(position, NO_UNIT);
        break;
    case ACTION_ENTER_BATTLE:
        position->turn.battle = true;
        break;
    case ACTION_NORTH_SURRENDERS:
        position->outcome = (Outcome){END_SURRENDER, SOUTH};
        break;
    case ACTION_SOUTH_SURRENDERS:
        position->outcome = (Outcome){END_SURRENDER, NORTH};
        break;
    default:
        position->outcome = (Outcome){END_AGREEMENT, NORTH};
        break;
    }
}

void make_action(Position *position, Action action) {
    if (action.kind != ACTION_MOVE) {
        make_other_action(position, action);
        return;
    }
    int unit = bits_first(army_at(&position->armies[position->turn.side], action.from));
    make_move(position, unit, action.to);
}
