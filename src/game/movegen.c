#include "src/game/movegen.h"

#include "src/game/combat.h"
#include "src/game/network.h"

/* Where a two-step move may cross. */
static inline Window crossings(const Position *position, Side side, int unit, Square from,
                               Window vacant) {
    if (!rules_have(position->rules, RULE_RIDE_THROUGH_COVER))
        return vacant & WINDOW_NEIGHBOURS;
    Window open = position->map->passable[from] & WINDOW_NEIGHBOURS &
                  ~bitboard_neighbours(&position->occupied[side_other(side)], from);
    /* An online unit covers its own neighbours. */
    if (!bits_have(position->armies[side].online, unit))
        FOR_EACH_BIT (cell, open)
            if (!network_covers(position, side, window_square(from, cell)))
                open &= ~bit(cell);
    return open;
}

Window movegen_arsenals(const Position *position, Side owner, Square centre) {
    Window window = 0;
    for (int index = 0; index < position->armies[owner].arsenal_count; index++) {
        Square arsenal = position_arsenal(position, owner, index)->square;
        if (square_distance(centre, arsenal) <= 2)
            window |= bit(window_cell_of(centre, arsenal));
    }
    return window;
}

LANES_INLINE Window destinations(const Position *position, Side side, int unit) {
    const Army *army = &position->armies[side];
    Square from = army_square(army, unit);
    Window reach = position->map->passable[from];
    if (bits_have(army->swift, unit)) {
        reach &= ~bitboard_window(&position->units, from);
        reach &= WINDOW_NEIGHBOURS |
                 movegen_rides(position->rules, crossings(position, side, unit, from, reach));
    } else {
        reach &= WINDOW_NEIGHBOURS & ~bitboard_neighbours(&position->units, from);
    }
    if (position->turn.attack_spent && bits_have(army->troops, unit))
        reach &= ~movegen_arsenals(position, side_other(side), from);
    return reach;
}

Window movegen_destinations(const Position *position, Side side, int unit) {
    return destinations(position, side, unit);
}

UnitSet movegen_ready(const Position *position) {
    const Army *army = &position->armies[position->turn.side];
    if (position->turn.must_retreat != NO_SQUARE)
        return army_at(army, position->turn.must_retreat);
    return position->turn.battle ? 0 : army_active(army) & ~position->moved;
}

UnitSet movegen_targets(const Position *position) {
    return position->turn.attack_spent ? 0
                                       : combat_targets(position, side_other(position->turn.side));
}

void movegen_list_actions(const Position *position, ActionList *list) {
    Side side = position->turn.side;
    list->count = 0;
    if (outcome_is_over(position->outcome))
        return;
    Action *next = list->actions;
    FOR_EACH_BIT (unit, movegen_ready(position)) {
        Square from = army_square(&position->armies[side], unit);
        FOR_EACH_BIT (cell, destinations(position, side, unit))
            *next++ = action_move(from, window_square(from, cell));
    }
    if (position->turn.must_retreat == NO_SQUARE) {
        FOR_EACH_BIT (unit, movegen_targets(position))
            *next++ = action_attack(army_square(&position->armies[side_other(side)], unit));
        *next++ = action_plain(ACTION_PASS);
    }
    list->count = (int)(next - list->actions);
}

int movegen_count_actions(const Position *position) {
    if (outcome_is_over(position->outcome))
        return 0;
    int count = 0;
    FOR_EACH_BIT (unit, movegen_ready(position))
        count += bits_count(destinations(position, position->turn.side, unit));
    if (position->turn.must_retreat == NO_SQUARE)
        count += bits_count(movegen_targets(position)) + 1;
    return count;
}
