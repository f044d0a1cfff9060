#include "search/tactics/make_turn.h"

#include "src/game/army.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

static inline bool try_move(Position *position, Move move, Plan *played) {
    Side side = position->turn.side;
    int unit = army_unit_at(&position->armies[side], move.from);
    if (unit == NO_UNIT || !bits_have(movegen_ready(position), unit) ||
        !bits_have(movegen_destinations(position, side, unit), window_cell_of(move.from, move.to)))
        return false;
    make_move(position, unit, move.to);
    played->moves[played->count++] = move;
    return true;
}

static void retreat(Position *position, const Plan *plan, Plan *played) {
    Square from = position->turn.must_retreat;
    for (int index = 0; index < plan->count; index++)
        if (try_move(position, plan->moves[index], played))
            return;
    Side side = position->turn.side;
    Window exits =
        movegen_destinations(position, side, army_unit_at(&position->armies[side], from));
    try_move(position, (Move){from, window_square(from, bits_first(exits))}, played);
}

static inline void finish_turn(Position *position, Square target, Plan *played) {
    Side defender = side_other(position->turn.side);
    int unit = target == NO_SQUARE || position->turn.attack_spent
                   ? NO_UNIT
                   : army_unit_at(&position->armies[defender], target);
    played->target = make_end_turn(position, unit) ? target : NO_SQUARE;
}

void make_turn(const Position *position, Plan *plan, Position *after) {
    Side side = position->turn.side;
    Plan played = plan_empty();
    position_copy(after, position);
    if (after->turn.must_retreat != NO_SQUARE)
        retreat(after, plan, &played);

    uint32_t waiting = bit(plan->count) - 1;
    for (uint32_t before = 0; waiting != before;) {
        before = waiting;
        FOR_EACH_BIT (index, waiting)
            if (after->turn.side == side && try_move(after, plan->moves[index], &played))
                waiting &= ~bit(index);
    }
    if (after->turn.side == side)
        finish_turn(after, plan->target, &played);
    *plan = played;
}

bool make_turn_extend(const Position *start, const Position *position, Move move, Position *after) {
    Side side = start->turn.side;
    Plan played = plan_empty();
    position_copy(after, position);
    if (try_move(after, move, &played))
        return true;
    /* Only a unit that has since gone offline does better by moving earlier. */
    int unit = army_unit_at(&position->armies[side], move.from);
    if (bits_have(army_active(&position->armies[side]), unit))
        return false;
    const TurnState *turn = &position->turn;
    for (int place = turn->move_count; place-- > start->turn.move_count;) {
        position_copy(after, start);
        played.count = 0;
        int next = start->turn.move_count;
        while (next <= turn->move_count && after->turn.side == side &&
               try_move(after, next == place ? move : turn->moves[next - (next > place)], &played))
            next++;
        if (next > turn->move_count)
            return true;
    }
    return false;
}

Turn make_turn_actions(const Position *position, Plan plan, Position *after) {
    make_turn(position, &plan, after);
    Turn turn = {0};
    Position stepped;
    position_copy(&stepped, position);
    for (; turn.count < plan.count; turn.count++) {
        Move move = plan.moves[turn.count];
        turn.actions[turn.count] = action_move(move.from, move.to);
        make_action(&stepped, turn.actions[turn.count]);
    }
    if (stepped.turn.side == position->turn.side)
        turn.actions[turn.count++] =
            plan.target == NO_SQUARE ? action_plain(ACTION_PASS) : action_attack(plan.target);
    return turn;
}
