#include "tools/play/screen/choices.h"

#include "src/game/army.h"
#include "src/game/legality.h"
#include "src/game/movegen.h"
#include "tools/play/game/commands.h"
#include "tools/play/game/opponent.h"

static void place_or_lift(Desk *desk) {
    Table *table = desk->table;
    Muster *muster = table->muster;
    Square square = desk->picker.cursor;
    Error error = {"All units stand. Pick one up to move it, or type start."};
    bool done = false;
    if (bitboard_has(&muster->view.units, square))
        done = muster_remove(muster, square, &error);
    else if (!muster_is_complete(muster))
        done = muster_place(muster, muster->kind, &square, 1, &error);
    if (done)
        table_note_change(table);
    else
        table_say(table, "%s", error.message);
}

static void explain_refusal(Desk *desk) {
    const Position *position = table_position(desk->table);
    Square cursor = desk->picker.cursor;
    const char *reason = NULL;
    if (cursor == NO_SQUARE) {
        reason = legality_refusal(position, action_plain(ACTION_PASS));
    } else if (position_holds(position, position->turn.side, cursor)) {
        /* A move to its own square fails for the unit's sake first, if the unit is at fault. */
        reason = legality_refusal(position, action_move(cursor, cursor));
        if (bits_have(movegen_ready(position),
                      army_unit_at(&position->armies[position->turn.side], cursor)))
            reason = "that unit has nowhere to go";
    } else if (desk->picker.held != NO_SQUARE) {
        reason = legality_refusal(position, action_move(desk->picker.held, cursor));
    }
    if (reason)
        table_say(desk->table, "Not now: %s.", reason);
}

void choices_confirm(Desk *desk) {
    Table *table = desk->table;
    Picker *picker = &desk->picker;
    const Position *position = table_position(table);
    Action action;
    if (table->muster)
        place_or_lift(desk);
    else if (!table_is_open(table))
        commands_run(table, "quit");
    else if (!table_awaits_person(table) && (table->paused || table->people == PEOPLE_NONE))
        commands_run(table, table->paused ? "go" : "stop");
    else if (!table_awaits_person(table))
        return;
    else if (picker_action(picker, position, &action))
        table_play(table, &action, 1);
    else if (picker->held != NO_SQUARE && picker->cursor == picker->held)
        picker_put_back(picker);
    else if (!picker_take(picker, position))
        explain_refusal(desk);
}

void choices_cancel(Desk *desk) {
    Table *table = desk->table;
    if (opponent_is_due(table))
        commands_run(table, "stop");
    else
        picker_put_back(&desk->picker);
    table->hint.count = 0;
}

void choices_point(Desk *desk, Square square) {
    Table *table = desk->table;
    Picker *picker = &desk->picker;
    const Position *position = table_position(table);
    bool again = picker->cursor == square;
    picker->cursor = square;
    if (!table->muster && !table_awaits_person(table))
        return;
    /* An attack ends the turn, so the first click only shows its sums. */
    bool enemy =
        !table->muster && position_holds(position, side_other(position->turn.side), square);
    if (enemy)
        picker->held = NO_SQUARE;
    if (!enemy || again)
        choices_confirm(desk);
}

void choices_steer(Desk *desk, int rows, int columns, bool freely) {
    const Position *position = table_position(desk->table);
    if (freely || !table_awaits_person(desk->table))
        picker_roam(&desk->picker, position->turn.side, rows, columns);
    else
        picker_walk(&desk->picker, position, rows, columns);
}

void choices_cycle(Desk *desk, int direction) {
    if (desk->table->muster)
        muster_turn_kind(desk->table->muster, direction);
    else if (table_awaits_person(desk->table))
        picker_cycle(&desk->picker, table_position(desk->table), direction);
}
