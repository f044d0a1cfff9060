#include "tools/play/screen/ui_state.h"

#include "tools/play/commands.h"
#include "tools/play/game/opponent.h"

static void place_or_lift(UiState *ui) {
    PlaySession *session = ui->session;
    DeploymentEditor *editor = session->editor;
    Square square = ui->cursor.square;
    Error error = {"All units stand. Pick one up to move it, or type start."};
    bool done = false;
    if (bitboard_has(&editor->view.units, square))
        done = editor_remove(editor, square, &error);
    else if (!editor_is_complete(editor))
        done = editor_place(editor, editor->kind, &square, 1, &error);
    if (done)
        play_note_change(session);
    else
        play_say(session, "%s", error.message);
}

static void explain_refusal(UiState *ui) {
    const Position *position = play_position(ui->session);
    Square square = ui->cursor.square;
    const char *reason = NULL;
    UnitInfo unit;
    if (square == NO_SQUARE) {
        reason = legality_refusal(position, action_plain(ACTION_PASS));
    } else if (position_unit_at(position, square, &unit) && unit.side == position->turn.side) {
        bool ready =
            (unit.online || unit_is_relay(unit.kind)) && !unit.moved && !position->turn.battle &&
            (position->turn.must_retreat == NO_SQUARE || position->turn.must_retreat == square);
        /* A move to its own square fails for the unit's sake first, if the unit is at fault. */
        reason = ready ? "that unit has nowhere to go"
                       : legality_refusal(position, action_move(square, square));
    } else if (ui->cursor.selected != NO_SQUARE) {
        reason = legality_refusal(position, action_move(ui->cursor.selected, square));
    }
    if (reason)
        play_say(ui->session, "Not now: %s.", reason);
}

void ui_confirm(UiState *ui) {
    PlaySession *session = ui->session;
    Cursor *cursor = &ui->cursor;
    const Position *position = play_position(session);
    Action action;
    if (session->editor)
        place_or_lift(ui);
    else if (!play_in_progress(session))
        commands_run_line(session, "quit");
    else if (!play_awaits_person(session) && (session->paused || session->people == PEOPLE_NONE))
        commands_run_line(session, session->paused ? "go" : "stop");
    else if (!play_awaits_person(session))
        return;
    else if (cursor_action(cursor, position, &action))
        play_actions(session, &action, 1);
    else if (cursor->selected != NO_SQUARE && cursor->square == cursor->selected)
        cursor_deselect(cursor);
    else if (!cursor_select(cursor, position))
        explain_refusal(ui);
}

void ui_cancel(UiState *ui) {
    PlaySession *session = ui->session;
    if (opponent_is_due(session))
        commands_run_line(session, "stop");
    else
        cursor_deselect(&ui->cursor);
    session->hint.count = 0;
}

void ui_click(UiState *ui, Square square) {
    PlaySession *session = ui->session;
    Cursor *cursor = &ui->cursor;
    const Position *position = play_position(session);
    bool again = cursor->square == square;
    cursor->square = square;
    if (!session->editor && !play_awaits_person(session))
        return;
    /* An attack ends the turn, so the first click only shows its sums. */
    bool enemy =
        !session->editor && position_holds(position, side_other(position->turn.side), square);
    if (enemy)
        cursor->selected = NO_SQUARE;
    if (!enemy || again)
        ui_confirm(ui);
}

void ui_move_cursor(UiState *ui, int rows, int columns, bool freely) {
    const Position *position = play_position(ui->session);
    int sign = ui->session->flipped ? -1 : 1;
    if (freely || !play_awaits_person(ui->session))
        cursor_step(&ui->cursor, position->turn.side, sign * rows, sign * columns);
    else
        cursor_jump(&ui->cursor, position, sign * rows, sign * columns, rows > 0);
}

void ui_cycle(UiState *ui, int direction) {
    if (ui->session->editor)
        editor_cycle_kind(ui->session->editor, direction);
    else if (play_awaits_person(ui->session))
        cursor_cycle(&ui->cursor, play_position(ui->session), direction);
}
