#include "tools/play/screen/screen.h"

#include "src/base/utf8.h"
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/clock.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "tools/play/commands.h"
#include "tools/play/game/opponent.h"
#include "tools/play/game/phrases.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/game/session.h"
#include "tools/play/screen/draw.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/status.h"

#include <wchar.h>
#include <wctype.h>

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

/* Enter, on whatever is under the cursor. */
static void ui_confirm(UiState *ui) {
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

/* Escape. */
static void ui_cancel(UiState *ui) {
    PlaySession *session = ui->session;
    if (opponent_is_due(session))
        commands_run_line(session, "stop");
    else
        cursor_deselect(&ui->cursor);
    session->hint.count = 0;
}

/* A click on a square, or its name typed. */
static void ui_click(UiState *ui, Square square) {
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

/* An arrow; `freely` goes square by square. */
static void ui_move_cursor(UiState *ui, int rows, int columns, bool freely) {
    const Position *position = play_position(ui->session);
    int sign = ui->session->flipped ? -1 : 1;
    if (freely || !play_awaits_person(ui->session))
        cursor_step(&ui->cursor, position->turn.side, sign * rows, sign * columns);
    else
        cursor_jump(&ui->cursor, position, sign * rows, sign * columns, rows > 0);
}

/* Tab (1), or Shift-Tab (-1). */
static void ui_cycle(UiState *ui, int direction) {
    if (ui->session->editor)
        editor_cycle_kind(ui->session->editor, direction);
    else if (play_awaits_person(ui->session))
        cursor_cycle(&ui->cursor, play_position(ui->session), direction);
}

enum { CONTROL_C = 3, CONTROL_D = 4, CONTROL_L = 12, CONTROL_U = 21, ESCAPE = 27, DELETE = 127 };

/* Characters are positive, and the keys that ncurses names are their codes negated. */
enum { NO_KEY = 0, WHEEL_LINES = 3 };

static int read_key(int milliseconds, MEVENT *mouse) {
    wint_t code = 0;
    timeout(milliseconds);
    int kind = get_wch(&code);
    if (kind == ERR)
        return NO_KEY;
    int key = kind == KEY_CODE_YES ? -(int)code : (int)code;
    if (key == -KEY_MOUSE && getmouse(mouse) != OK)
        return -KEY_RESIZE;
    if (key == '\r' || key == -KEY_ENTER)
        return '\n';
    return key == '\b' || key == -KEY_BACKSPACE ? DELETE : key;
}

/* False for a key that closes the page and is then meant for the board. */
static bool handle_page_key(UiState *ui, int key, const MEVENT *mouse) {
    int screenful = int_max(LINES - 2, 1);
    int last = int_max(draw_height(&ui->session->page) - (LINES - 1), 0);
    bool onward = key == ' ' || key == '\n' || (mouse->bstate & BUTTON1_PRESSED);
    int lines = 0;
    if (key == -KEY_NPAGE || (onward && ui->page_top < last))
        lines = screenful;
    else if (key == -KEY_PPAGE)
        lines = -screenful;
    else if (key == -KEY_DOWN || key == -KEY_UP)
        lines = key == -KEY_UP ? -1 : 1;
    else if (mouse->bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        lines = mouse->bstate & BUTTON4_PRESSED ? -WHEEL_LINES : WHEEL_LINES;
    ui->page_top = lines ? int_clamp(ui->page_top + lines, 0, last) : 0;
    if (!lines)
        text_clear(&ui->session->page);
    return key <= ' ' || key == 'q' || key == '?';
}

static void answer(PlaySession *session, int key) {
    if (key == 'y' || key == 'Y')
        commands_answer(session, true);
    else if (key == 'n' || key == 'N' || key == ESCAPE)
        commands_answer(session, false);
    else if (key == CONTROL_C || key == CONTROL_D)
        session->quit = true;
}

static void submit(UiState *ui) {
    Square square = NO_SQUARE;
    if (notation_read_square(span_trim(text_span(&ui->line)), &square, &(Error){0}))
        ui_click(ui, square);
    else
        commands_run_line(ui->session, text_string(&ui->line));
    text_clear(&ui->line);
}

/* False for a key that has nothing to do with the typed line. */
static bool edit(UiState *ui, int key) {
    Text *line = &ui->line;
    if (key > 0 && iswprint((wint_t)key) &&
        (line->length || !strchr(" <>?", int_min(key, DELETE)))) {
        text_append(line, utf8_of_code(key).bytes);
    } else if (!line->length) {
        return false;
    } else if (key == '\n') {
        submit(ui);
    } else if (key == DELETE) {
        while (--line->length && utf8_is_continuation(line->bytes[line->length]))
            continue;
        line->bytes[line->length] = '\0';
    } else {
        text_clear(line);
        return key == ESCAPE || key == CONTROL_U || key == CONTROL_C;
    }
    return true;
}

static void click(UiState *ui, const MEVENT *mouse) {
    if (COLS < MIN_COLUMNS || LINES < MIN_LINES)
        return;
    Layout layout = draw_layout(ui->session);
    Square square = draw_square_at(&layout, mouse->y, mouse->x);
    if (square != NO_SQUARE && mouse->bstate & BUTTON3_PRESSED)
        ui->cursor.square = square;
    if (!(mouse->bstate & BUTTON1_PRESSED))
        return;
    if (square != NO_SQUARE)
        ui_click(ui, square);
    for (const Button *button = layout.buttons; button < layout.buttons + layout.button_count;
         button++) {
        if (mouse->y == LINES - 1 && mouse->x >= button->left &&
            mouse->x < button->left + button->width) {
            text_append_span(&ui->line, button->command);
            submit(ui);
        }
    }
}

static void handle_arrow(UiState *ui, int key) {
    static const struct {
        int plain, shifted, rows, columns;
    } arrows[] = {{KEY_UP, KEY_SR, -1, 0},
                  {KEY_DOWN, KEY_SF, 1, 0},
                  {KEY_LEFT, KEY_SLEFT, 0, -1},
                  {KEY_RIGHT, KEY_SRIGHT, 0, 1}};
    for (size_t index = 0; index < sizeof arrows / sizeof *arrows; index++)
        if (-key == arrows[index].plain || -key == arrows[index].shifted)
            ui_move_cursor(ui, arrows[index].rows, arrows[index].columns,
                           -key == arrows[index].shifted);
}

static void act(UiState *ui, int key, const MEVENT *mouse) {
    PlaySession *session = ui->session;
    if (key == '\n' || key == ' ')
        ui_confirm(ui);
    else if (key == ESCAPE || (key == CONTROL_C && opponent_is_due(session)))
        ui_cancel(ui);
    else if (key == CONTROL_C || key == CONTROL_D)
        commands_run_line(session, "quit");
    else if (key == '\t' || key == -KEY_BTAB)
        ui_cycle(ui, key == '\t' ? 1 : -1);
    else if (key == '<' || key == '>')
        commands_run_line(session, key == '<' ? "undo" : "redo");
    else if (key == '?' || key == -KEY_F(1))
        commands_run_line(session, "help");
    else if (key == -KEY_MOUSE)
        click(ui, mouse);
    else
        handle_arrow(ui, key);
}

/* Handles the next key if one comes in time, and says whether one did. */
static bool keys_handle(UiState *ui, int milliseconds) {
    PlaySession *session = ui->session;
    MEVENT mouse = {0};
    int key = read_key(milliseconds, &mouse);
    if (key == NO_KEY)
        return false;
    if (key == -KEY_RESIZE || key == CONTROL_L) {
        clearok(curscr, key == CONTROL_L);
        return true;
    }
    if (key == -KEY_MOUSE && !(mouse.bstate & CLICKS))
        return true;
    if (session->page.length && handle_page_key(ui, key, &mouse))
        return true;
    if (session->question.length) {
        answer(session, key);
        return true;
    }
    text_clear(&session->notice);
    if (!edit(ui, key))
        act(ui, key, &mouse);
    return true;
}

enum { IDLE_MILLISECONDS = 250, BUSY_MILLISECONDS = 30, WATCHING_PACE_MILLISECONDS = 700 };

static void place_cursor(UiState *ui) {
    const PlaySession *session = ui->session;
    Cursor *cursor = &ui->cursor;
    if (session->editor) {
        Side side = session->editor->side;
        if (cursor->square == NO_SQUARE || !deployment_is_at_home(side, cursor->square))
            cursor->square = cursor->homes[side];
    } else if (!play_awaits_person(session)) {
        cursor->square = cursor->selected = NO_SQUARE;
    } else if (session->hint.count) {
        cursor_show(cursor, session->hint.actions[0]);
    } else {
        cursor_reset(cursor, play_position(session));
    }
}

static void write_caption(UiState *ui) {
    PlaySession *session = ui->session;
    Span typed = text_span(&ui->line);
    Action action;
    Error error;
    text_clear(&ui->caption);
    if (session->engine.search.running ||
        (typed_starts_action(typed) && caption_typed(&ui->caption, session, typed, &error)))
        return;
    if (session->hint.count)
        text_printf(&ui->caption, "Hint: %s\n", notation_turn(&session->hint, ' ').text);
    if (play_awaits_person(session) && cursor_action(&ui->cursor, play_position(session), &action))
        caption_action(&ui->caption, session, action);
    else if (ui->cursor.square != NO_SQUARE)
        caption_square(&ui->caption, session, ui->cursor.square);
}

/* A notice that would be cut short gets a page. */
static void page_long_notice(PlaySession *session) {
    if (LINES < MIN_LINES || COLS < MIN_COLUMNS ||
        draw_height(&session->notice) <= draw_layout(session).message_lines)
        return;
    text_append_span(&session->page, text_span(&session->notice));
    text_clear(&session->notice);
}

static void event_loop(UiState *ui) {
    PlaySession *session = ui->session;
    unsigned seen = 0;
    int64_t changed_at = 0;
    bool stale = true;
    while (!session->quit && !signal_caught() && !stream_is_hung_up(STREAM_INPUT)) {
        autosave_write_if_due(session);
        if (seen != session->revision) {
            seen = session->revision;
            changed_at = clock_milliseconds();
            place_cursor(ui);
            text_clear(&ui->warnings);
            warnings_write_summary(&ui->warnings, session);
        }
        /* Keys that are already waiting need no caption of their own. */
        if (stale && keys_handle(ui, 0))
            continue;
        if (stale)
            write_caption(ui);
        page_long_notice(session);
        draw_screen(ui);
        bool due = opponent_is_due(session);
        bool resting = session->people == PEOPLE_NONE && !session->engine.search.running &&
                       (session->page.length ||
                        clock_milliseconds() < changed_at + WATCHING_PACE_MILLISECONDS);
        if (due && !resting) {
            bool hinting = session->wants_hint;
            opponent_work(session, BUSY_MILLISECONDS);
            if (hinting && session->hint.count)
                place_cursor(ui);
            stale = true;
        } else {
            stale = keys_handle(ui, due ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
        }
    }
}

bool screen_run(PlaySession *session) {
    SCREEN *terminal = terminal_open(session->options->color != COLOR_NEVER);
    if (!terminal)
        return false;
    session->interactive = true;
    UiState ui = {.session = session};
    cursor_init(&ui.cursor);
    if (!session->options->load)
        autosave_offer_resume(session);
    status_welcome(session);
    event_loop(&ui);
    terminal_close(terminal);
    if (!session->editor && !play_in_progress(session)) {
        text_clear(&ui.caption);
        phrase_outcome(&ui.caption, game_outcome(session->game));
        puts(text_string(&ui.caption));
    }
    text_destroy(&ui.line);
    text_destroy(&ui.caption);
    text_destroy(&ui.warnings);
    return true;
}
