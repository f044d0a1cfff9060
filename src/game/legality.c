#include "src/game/legality.h"

#include "src/game/movegen.h"

static const char *const RETREAT_OWED = "a retreat must be made first";

static const char *too_far(UnitKind kind) {
    static const char *const phrases[UNIT_KINDS] = {
        [INFANTRY] = "infantry moves one square",
        [CAVALRY] = "cavalry moves at most two squares",
        [CANNON] = "a cannon moves one square",
        [SWIFT_CANNON] = "a swift cannon moves at most two squares",
        [RELAY] = "a relay moves one square",
        [SWIFT_RELAY] = "a swift relay moves at most two squares",
    };
    return phrases[kind];
}

static const char *why_not_ready(const Position *position, int unit) {
    if (position->turn.must_retreat != NO_SQUARE)
        return RETREAT_OWED;
    if (position->turn.battle)
        return "no unit moves in the battle phase";
    return bits_have(position->moved, unit) ? "that unit has already moved this turn"
                                            : "that unit is offline";
}

static const char *refuse_destination(const Position *position, int unit, Square from, Square to) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    if (square_distance(from, to) > unit_type(army->kind[unit])->speed)
        return too_far(army->kind[unit]);
    if (bits_have(movegen_destinations(position, side, unit), window_cell_of(from, to)))
        return NULL;
    if (bitboard_has(&position->units, to))
        return "the destination is occupied";
    if (position->map->terrain[to] == TERRAIN_MOUNTAIN)
        return "a mountain cannot be entered";
    if (position->turn.attack_spent && bits_have(army->troops, unit) &&
        position_arsenal_at(position, side_other(side), to) >= 0)
        return "this turn's attack is spent, so no other arsenal can be taken";
    return "there is no square to cross on the way";
}

static const char *refuse_move(const Position *position, Action move) {
    Side side = position->turn.side;
    int unit = army_unit_at(&position->armies[side], move.from);
    if (unit == NO_UNIT)
        return position_holds(position, side_other(side), move.from) ? "it is the other side's turn"
                                                                     : "there is no unit to move";
    if (!bits_have(movegen_ready(position), unit))
        return why_not_ready(position, unit);
    return refuse_destination(position, unit, move.from, move.to);
}

const char *legality_refusal(const Position *position, Action action) {
    if (outcome_is_over(position->outcome))
        return "the game is over";
    if (action.kind == ACTION_MOVE)
        return refuse_move(position, action);
    if (action.kind > ACTION_ENTER_BATTLE)
        return NULL;
    if (position->turn.must_retreat != NO_SQUARE)
        return RETREAT_OWED;
    if (action.kind == ACTION_ENTER_BATTLE && position->turn.battle)
        return "the battle phase has already begun";
    if (action.kind != ACTION_ATTACK)
        return NULL;
    if (position->turn.attack_spent)
        return "this turn's attack is spent";
    return position_holds(position, side_other(position->turn.side), action.to)
               ? NULL
               : "there is no enemy unit to attack";
}

bool legality_implies_pass(const Position *position, Action action) {
    return action.kind == ACTION_MOVE && (position->turn.move_count || position->turn.battle) &&
           position_holds(position, side_other(position->turn.side), action.from);
}
