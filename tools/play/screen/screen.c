#include "tools/play/screen/screen.h"

#include "src/platform/clock.h"
#include "tools/play/game/entry.h"
#include "tools/play/game/files.h"
#include "tools/play/game/opponent.h"
#include "tools/play/screen/draw.h"
#include "tools/play/screen/keys.h"
#include "tools/play/screen/terminal.h"
#include "tools/play/signals.h"
#include "tools/play/view/caption.h"
#include "tools/play/view/status.h"
#include "tools/play/view/words.h"

enum { IDLE_MILLISECONDS = 250, BUSY_MILLISECONDS = 30, WATCHING_PACE_MILLISECONDS = 700 };

static void place_cursor(Desk *desk) {
    const Table *table = desk->table;
    Picker *picker = &desk->picker;
    if (table->muster) {
        Side side = table->muster->side;
        if (picker->cursor == NO_SQUARE ||
            (square_row(picker->cursor) < ROWS / 2) != (side == NORTH))
            picker->cursor = picker->homes[side];
    } else if (!table_awaits_person(table)) {
        picker->cursor = picker->held = NO_SQUARE;
    } else if (table->hint.count) {
        picker_show(picker, table->hint.actions[0]);
    } else {
        picker_reset(picker, table_position(table));
    }
}

static void write_caption(Desk *desk) {
    Table *table = desk->table;
    Span typed = text_span(&desk->line);
    Action action;
    Error error;
    text_clear(&desk->caption);
    if (table->engine.thinking ||
        (entry_is_meant(typed) && caption_typed(&desk->caption, table, typed, &error)))
        return;
    if (table->hint.count) {
        text_append(&desk->caption, "Hint: ");
        notation_write_actions(&desk->caption, table->hint.actions, (size_t)table->hint.count, ' ');
        text_append_char(&desk->caption, '\n');
    }
    if (table_awaits_person(table) && picker_action(&desk->picker, table_position(table), &action))
        caption_action(&desk->caption, table, action);
    else if (desk->picker.cursor != NO_SQUARE)
        caption_square(&desk->caption, table, desk->picker.cursor);
}

/* A notice that would be cut short gets a page. */
static void make_room(Table *table) {
    if (LINES < LEAST_LINES || COLS < LEAST_COLUMNS ||
        draw_height(&table->notice) <= draw_layout(table).message_lines)
        return;
    text_append_span(&table->page, text_span(&table->notice));
    text_clear(&table->notice);
}

static void converse(Desk *desk) {
    Table *table = desk->table;
    unsigned seen = 0;
    int64_t changed_at = 0;
    bool stale = true;
    while (!table->quit && !signals_arrived() && !terminal_is_gone()) {
        if (seen != table->revision) {
            seen = table->revision;
            changed_at = clock_milliseconds();
            place_cursor(desk);
        }
        /* Keys that are already waiting need no caption of their own. */
        if (stale && keys_handle(desk, 0))
            continue;
        if (stale)
            write_caption(desk);
        make_room(table);
        draw_desk(desk);
        bool due = opponent_is_due(table);
        bool resting =
            table->people == PEOPLE_NONE && !table->engine.thinking &&
            (table->page.length || clock_milliseconds() < changed_at + WATCHING_PACE_MILLISECONDS);
        if (due && !resting) {
            bool hinting = table->wants_hint;
            opponent_work(table, BUSY_MILLISECONDS);
            if (hinting && table->hint.count)
                place_cursor(desk);
            stale = true;
        } else {
            stale = keys_handle(desk, due ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
        }
    }
}

bool screen_run(Table *table) {
    SCREEN *terminal = terminal_open(table->options->color != COLOR_NEVER);
    if (!terminal)
        return false;
    table->interactive = true;
    Desk desk = {.table = table};
    picker_init(&desk.picker);
    files_offer_resume(table);
    status_welcome(table);
    converse(&desk);
    terminal_close(terminal);
    if (!table->muster && !table_is_open(table)) {
        text_clear(&desk.caption);
        words_outcome(&desk.caption, game_outcome(table->game));
        puts(text_string(&desk.caption));
    }
    text_destroy(&desk.line);
    text_destroy(&desk.caption);
    return true;
}
