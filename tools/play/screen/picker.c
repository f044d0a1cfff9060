#include "tools/play/screen/picker.h"

#include "src/game/combat.h"
#include "src/game/legality.h"
#include "src/game/movegen.h"

#include <limits.h>

void picker_init(Picker *picker) {
    *picker =
        (Picker){NO_SQUARE,
                 NO_SQUARE,
                 {square_at(ROWS / 2 - 3, COLUMNS / 2), square_at(ROWS / 2 + 1, COLUMNS / 2)}};
}

/* The squares that the cursor walks: those of the unit in hand, or else the units that can move
 * and the enemies that an attack would harm. */
static Bitboard find_stops(const Picker *picker, const Position *position) {
    ActionList list;
    movegen_list_actions(position, &list);
    Bitboard stops = {0};
    for (const Action *action = list.actions; action < list.actions + list.count; action++) {
        if (picker->held != NO_SQUARE && action->from == picker->held)
            bitboard_add(&stops, action->to);
        else if (picker->held == NO_SQUARE && action->kind != ACTION_PASS)
            bitboard_add(&stops, action->kind == ACTION_MOVE ? action->from : action->to);
    }
    return stops;
}

Bitboard picker_destinations(const Picker *picker, const Position *position) {
    return picker->held == NO_SQUARE ? (Bitboard){0} : find_stops(picker, position);
}

/* The nearest stop that lies that way, favouring the straight line; or the nearest of all, if
 * `anywhere`. NO_SQUARE if there is none. */
static Square nearest(const Bitboard *stops, Square origin, int rows, int columns, bool anywhere) {
    Square best = NO_SQUARE;
    int least = INT_MAX;
    for (int index = 0; index < SQUARES; index++) {
        Square square = (Square)index;
        int down = square_row(square) - square_row(origin);
        int right = square_column(square) - square_column(origin);
        int along = down * rows + right * columns;
        int across = abs(down * columns) + abs(right * rows);
        int cost =
            anywhere ? 2 * (along * along + across * across) - (along > 0) : along + 2 * across;
        if (bitboard_has(stops, square) && (anywhere || along > 0) && cost < least) {
            least = cost;
            best = square;
        }
    }
    return best;
}

static Square nearest_ahead(const Picker *picker, const Position *position, Square origin) {
    Bitboard stops = find_stops(picker, position);
    return nearest(&stops, origin, position->turn.side == NORTH ? 1 : -1, 0, true);
}

bool picker_take(Picker *picker, const Position *position) {
    if (picker->cursor == NO_SQUARE)
        return false;
    Picker holding = {.held = picker->cursor};
    Square first = nearest_ahead(&holding, position, picker->cursor);
    if (first == NO_SQUARE)
        return false;
    picker->homes[position->turn.side] = picker->held = picker->cursor;
    picker->cursor = first;
    return true;
}

void picker_put_back(Picker *picker) {
    if (picker->held != NO_SQUARE)
        picker->cursor = picker->held;
    picker->held = NO_SQUARE;
}

void picker_reset(Picker *picker, const Position *position) {
    picker->held = NO_SQUARE;
    picker->cursor = nearest_ahead(picker, position, picker->homes[position->turn.side]);
    if (position->turn.must_retreat != NO_SQUARE)
        picker_take(picker, position);
    if (!position->turn.battle || picker->cursor == NO_SQUARE)
        return;
    Side enemy = side_other(position->turn.side);
    int best = 0;
    FOR_EACH_BIT (unit, combat_targets(position, enemy)) {
        int margin = combat_margin(position, enemy, unit);
        if (margin > best)
            picker->cursor = army_square(&position->armies[enemy], unit);
        best = int_max(best, margin);
    }
}

void picker_show(Picker *picker, Action action) {
    picker->held = action.from;
    picker->cursor = action.to;
}

void picker_cycle(Picker *picker, const Position *position, int direction) {
    Bitboard stops = find_stops(picker, position);
    bool may_end = picker->held == NO_SQUARE && position->turn.must_retreat == NO_SQUARE;
    /* NO_SQUARE is the place before the first square, so the ring has one more. */
    for (int count = 0, place = picker->cursor + 1; count <= SQUARES; count++) {
        place = (place + direction + SQUARES + 1) % (SQUARES + 1);
        if (place ? bitboard_has(&stops, (Square)(place - 1)) : may_end) {
            picker->cursor = (Square)(place - 1);
            return;
        }
    }
}

void picker_walk(Picker *picker, const Position *position, int rows, int columns) {
    if (picker->cursor == NO_SQUARE) {
        picker_reset(picker, position);
        return;
    }
    Bitboard stops = find_stops(picker, position);
    Square next = nearest(&stops, picker->cursor, rows, columns, false);
    /* Below the last stop is the button that ends the turn. */
    bool may_end = rows > 0 && picker->held == NO_SQUARE && position->turn.battle;
    if (next != NO_SQUARE || may_end)
        picker->cursor = next;
}

void picker_roam(Picker *picker, Side side, int rows, int columns) {
    Square from = picker->cursor == NO_SQUARE ? picker->homes[side] : picker->cursor;
    picker->cursor = square_at(int_clamp(square_row(from) + rows, 0, ROWS - 1),
                               int_clamp(square_column(from) + columns, 0, COLUMNS - 1));
}

bool picker_action(const Picker *picker, const Position *position, Action *action) {
    if (picker->cursor == NO_SQUARE)
        *action = action_plain(ACTION_PASS);
    else if (picker->held != NO_SQUARE)
        *action = action_move(picker->held, picker->cursor);
    else
        *action = action_attack(picker->cursor);
    if (legality_refusal(position, *action))
        return false;
    if (action->kind != ACTION_ATTACK)
        return true;
    /* An enemy that nothing can reach is only being looked at. */
    Combat combat;
    combat_assess(position, action->to, &combat);
    return combat.attack > 0;
}
