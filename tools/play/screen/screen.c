#include "tools/play/screen/screen.h"

#include "src/book/deployment.h"
#include "src/platform/clock.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "tools/play/game/opponent.h"
#include "tools/play/game/phrases.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/game/session.h"
#include "tools/play/screen/draw.h"
#include "tools/play/screen/keys.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/status.h"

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
