#include "src/notation/kfen_turn.h"

#include "src/notation/notation.h"

const char *kfen_turn_take_back(Setup *setup, Rules rules, Side side, Move move) {
    Cell *from = &setup->cells[move.from];
    Cell *to = &setup->cells[move.to];
    if (!setup_holds(setup, side, move.to))
        return "no unit of the side to move stands at its end";
    if (from->occupied)
        return "a unit still stands at its start";
    if (from->terrain == TERRAIN_MOUNTAIN)
        return "it starts on a mountain";
    if (from->terrain == terrain_arsenal(side_other(side)) && rules_is_troop(rules, to->kind))
        return "it starts on an enemy arsenal";
    if (square_distance(move.from, move.to) > unit_type(to->kind)->speed)
        return "it is too long for that unit";
    *from = (Cell){from->terrain, true, to->side, to->kind};
    *to = (Cell){.terrain = to->terrain};
    return NULL;
}

static bool moves_again(const TurnState *turn, int index) {
    for (int later = index + 1; later < turn->move_count; later++)
        if (turn->moves[later].from == turn->moves[index].to)
            return true;
    return false;
}

bool kfen_turn_check_moves(const Setup *setup, Rules rules, Error *error) {
    const TurnState *turn = &setup->turn;
    Setup before = *setup;
    for (int index = turn->move_count - 1; index >= 0; index--) {
        Move move = turn->moves[index];
        const char *reason = moves_again(turn, index)
                                 ? "its unit moves twice"
                                 : kfen_turn_take_back(&before, rules, turn->side, move);
        if (reason)
            return error_set(error, "the move (%s,%s) contradicts the board: %s",
                             notation_square(move.from).text, notation_square(move.to).text,
                             reason);
    }
    return true;
}

bool kfen_turn_settle(Setup *setup, bool attack_made, Square retreat, Error *error) {
    TurnState *turn = &setup->turn;
    bool owed = retreat != NO_SQUARE;
    if (owed && !setup->cells[retreat].occupied)
        return error_set(error, "no unit stands on %s to retreat", notation_square(retreat).text);
    bool by_mover = owed && setup_holds(setup, turn->side, retreat);
    if (by_mover && (turn->move_count || turn->battle || turn->attack_spent || attack_made))
        return error_set(error, "%s cannot owe a retreat: its side %s",
                         notation_square(retreat).text,
                         turn->battle ? "is in its battle phase" : "has already moved");
    if (attack_made || (owed && !by_mover))
        *turn = turn_state_begin(side_other(turn->side), turn->number + 1);
    turn->must_retreat = retreat;
    return true;
}
