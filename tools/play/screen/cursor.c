#include "tools/play/screen/cursor.h"

#include "src/game/board.h"

#include <limits.h>

void cursor_init(Cursor *cursor) {
    *cursor =
        (Cursor){NO_SQUARE,
                 NO_SQUARE,
                 {square_at(ROWS / 2 - 3, COLUMNS / 2), square_at(ROWS / 2 + 1, COLUMNS / 2)}};
}

/* The squares that the cursor walks: those of the unit in hand, or else the units that can move
 * and the enemies that an attack would harm. */
static Bitboard selectable_squares(const Cursor *cursor, const Position *position) {
    ActionList list;
    position_legal_actions(position, &list);
    Bitboard stops = {0};
    for (const Action *action = list.actions; action < list.actions + list.count; action++) {
        if (cursor->selected != NO_SQUARE && action->from == cursor->selected)
            bitboard_add(&stops, action->to);
        else if (cursor->selected == NO_SQUARE && action->kind != ACTION_PASS)
            bitboard_add(&stops, action->kind == ACTION_MOVE ? action->from : action->to);
    }
    return stops;
}

Bitboard cursor_destinations(const Cursor *cursor, const Position *position) {
    return cursor->selected == NO_SQUARE ? (Bitboard){0} : selectable_squares(cursor, position);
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

static Square nearest_ahead(const Cursor *cursor, const Position *position, Square origin) {
    Bitboard stops = selectable_squares(cursor, position);
    return nearest(&stops, origin, position->turn.side == NORTH ? 1 : -1, 0, true);
}

bool cursor_select(Cursor *cursor, const Position *position) {
    if (cursor->square == NO_SQUARE)
        return false;
    Cursor holding = {.selected = cursor->square};
    Square first = nearest_ahead(&holding, position, cursor->square);
    if (first == NO_SQUARE)
        return false;
    cursor->homes[position->turn.side] = cursor->selected = cursor->square;
    cursor->square = first;
    return true;
}

void cursor_deselect(Cursor *cursor) {
    if (cursor->selected != NO_SQUARE)
        cursor->square = cursor->selected;
    cursor->selected = NO_SQUARE;
}

void cursor_reset(Cursor *cursor, const Position *position) {
    cursor->selected = NO_SQUARE;
    cursor->square = nearest_ahead(cursor, position, cursor->homes[position->turn.side]);
    if (position->turn.must_retreat != NO_SQUARE)
        cursor_select(cursor, position);
    if (!position->turn.battle || cursor->square == NO_SQUARE)
        return;
    ActionList list;
    position_legal_actions(position, &list);
    int best = 0;
    for (const Action *action = list.actions; action < list.actions + list.count; action++) {
        if (action->kind != ACTION_ATTACK)
            continue;
        CombatReport combat = position_combat(position, action->to);
        if (combat.attack - combat.defense > best)
            cursor->square = action->to;
        best = int_max(best, combat.attack - combat.defense);
    }
}

void cursor_show(Cursor *cursor, Action action) {
    cursor->selected = action.from;
    cursor->square = action.to;
}

void cursor_cycle(Cursor *cursor, const Position *position, int direction) {
    Bitboard stops = selectable_squares(cursor, position);
    bool may_end = cursor->selected == NO_SQUARE && position->turn.must_retreat == NO_SQUARE;
    /* NO_SQUARE is the place before the first square, so the ring has one more. */
    for (int count = 0, place = cursor->square + 1; count <= SQUARES; count++) {
        place = (place + direction + SQUARES + 1) % (SQUARES + 1);
        if (place ? bitboard_has(&stops, (Square)(place - 1)) : may_end) {
            cursor->square = (Square)(place - 1);
            return;
        }
    }
}

void cursor_jump(Cursor *cursor, const Position *position, int rows, int columns, bool down) {
    if (cursor->square == NO_SQUARE) {
        cursor_reset(cursor, position);
        return;
    }
    Bitboard stops = selectable_squares(cursor, position);
    Square next = nearest(&stops, cursor->square, rows, columns, false);
    bool may_end = down && cursor->selected == NO_SQUARE && position->turn.battle;
    if (next != NO_SQUARE || may_end)
        cursor->square = next;
}

void cursor_step(Cursor *cursor, Side side, int rows, int columns) {
    Square from = cursor->square == NO_SQUARE ? cursor->homes[side] : cursor->square;
    cursor->square = square_at(int_clamp(square_row(from) + rows, 0, ROWS - 1),
                               int_clamp(square_column(from) + columns, 0, COLUMNS - 1));
}

bool cursor_action(const Cursor *cursor, const Position *position, Action *action) {
    if (cursor->square == NO_SQUARE)
        *action = action_plain(ACTION_PASS);
    else if (cursor->selected != NO_SQUARE)
        *action = action_move(cursor->selected, cursor->square);
    else
        *action = action_attack(cursor->square);
    if (legality_refusal(position, *action))
        return false;
    /* An enemy that nothing can reach is only being looked at. */
    return action->kind != ACTION_ATTACK || position_combat(position, action->to).attack > 0;
}
