#include "tools/play/screen/draw.h"

#include "src/base/utf8.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "tools/play/game/phrases.h"
#include "tools/play/view/status.h"

enum { ESCAPE_MILLISECONDS = 40, LIGHT_BLUE = 33 /* of 256 colours */ };

/* endwin is not safe in a handler, but after a crash or without memory there is no later time to
 * call it. */
static void restore(void) {
    if (stdscr && !isendwin())
        endwin();
}

static void start_colors(void) {
    start_color();
    bool own_background = use_default_colors() == OK;
    for (Hue hue = HUE_NORTH; hue < HUES; hue++) {
        /* The basic blue is hard to read on black. */
        int color = hue == HUE_NORTH && COLORS >= 256 ? LIGHT_BLUE : board_view_color(hue);
        init_pair((short)hue, (short)color, own_background ? -1 : COLOR_BLACK);
    }
}

SCREEN *terminal_open(bool color) {
    if (!stream_is_terminal(STREAM_INPUT) || !stream_is_terminal(STREAM_OUTPUT))
        return NULL;
    SCREEN *terminal = newterm(NULL, stdout, stdin);
    if (!terminal)
        return NULL;
    if (!tigetstr("cup")) {
        terminal_close(terminal);
        return NULL;
    }
    signal_on_crash(restore);
    atexit(restore);
    cbreak();
    noecho();
    /* Ctrl-C interrupts the engine, so it has to be told from a SIGINT, which ends the program. */
    signal_read_interrupt_as_key();
    def_prog_mode();
    keypad(stdscr, true);
    set_escdelay(ESCAPE_MILLISECONDS);
    mousemask(CLICKS, NULL);
    mouseinterval(0);
    if (color && has_colors())
        start_colors();
    return terminal;
}

void terminal_close(SCREEN *terminal) {
    endwin();
    delscreen(terminal);
}

static attr_t terminal_attributes(Hue hue, FontWeight weight) {
    static const attr_t weights[] = {
        [WEIGHT_NORMAL] = A_NORMAL, [WEIGHT_BOLD] = A_BOLD, [WEIGHT_DIM] = A_DIM};
    attr_t attributes = weights[weight];
    /* COLORS stays 0 unless start_color was called. */
    return COLORS && hue != HUE_PLAIN ? attributes | COLOR_PAIR(hue) : attributes;
}

enum { NARROWEST_PANEL = 27, WIDEST_PANEL = 48, FOOT_LINES = 3 };

static const char *button_words(const PlaySession *session) {
    if (session->editor)
        return "start auto undo redo rules help quit";
    if (!play_in_progress(session))
        return "quit new undo history save rules help";
    if (session->people == PEOPLE_NONE)
        return session->paused ? "go undo redo rules help quit" : "stop undo redo rules help quit";
    return "pass undo redo hint save rules help quit";
}

Layout draw_layout(const PlaySession *session) {
    Layout layout = {.flipped = session->flipped};
    int room = COLS - ROW_LABEL_WIDTH - 1 - NARROWEST_PANEL;
    layout.cell_width = int_clamp(room / COLUMNS, NARROWEST_CELL, WIDEST_CELL);
    layout.cell_height = layout.cell_width == WIDEST_CELL && LINES > 2 * ROWS + FOOT_LINES ? 2 : 1;
    layout.panel_left = ROW_LABEL_WIDTH + COLUMNS * layout.cell_width + 1;
    layout.panel_width = int_min(COLS - layout.panel_left, WIDEST_PANEL);
    layout.message_top = 1 + ROWS * layout.cell_height;
    layout.message_lines = LINES - 1 - layout.message_top;
    Span words = span_of(button_words(session));
    int left = 0;
    for (Span word; span_next_word(&words, " ", &word); left += (int)word.length + 3)
        layout.buttons[layout.button_count++] = (Button){word, left, (int)word.length + 2};
    return layout;
}

Square draw_square_at(const Layout *layout, int line, int column) {
    if (line < 1 || column < ROW_LABEL_WIDTH)
        return NO_SQUARE;
    int row = (line - 1) / layout->cell_height;
    column = (column - ROW_LABEL_WIDTH) / layout->cell_width;
    return square_exists(row, column) ? board_view_square(layout->flipped, row, column) : NO_SQUARE;
}

static int count_lines(const Text *text, int width) {
    int count = 0;
    Span rest = text_span(text);
    for (Span line; wrap_line(&rest, width, &line);)
        count++;
    return count;
}

int draw_height(const Text *text) {
    return count_lines(text, COLS);
}

typedef struct {
    int top, bottom, left, width; /* `bottom` is the first line that is not the area's */
} Area;

/* Draws what fits, and takes those lines off the top of the area. */
static void draw_text(Area *area, Span text, attr_t attributes) {
    attrset(attributes);
    for (Span line; area->top < area->bottom && wrap_line(&text, area->width, &line);)
        mvaddnstr(area->top++, area->left, line.start, (int)line.length);
    attrset(A_NORMAL);
}

static void draw_board(const UiState *ui, const Layout *layout) {
    BoardView board;
    board_view_init(&board, ui->session);
    board.cursor = ui->cursor.square;
    board.selected = ui->cursor.selected;
    board.destinations = cursor_destinations(&ui->cursor, board.position);
    SCOPED(Text) ruler = {0};
    board_view_write_ruler(&ruler, layout->cell_width, board.flipped);
    mvaddstr(0, 0, text_string(&ruler));
    for (int row = 0; row < ROWS; row++) {
        mvprintw(1 + row * layout->cell_height, 0, "%-*c", ROW_LABEL_WIDTH,
                 board_view_row_label(board.flipped, row));
        for (int column = 0; column < COLUMNS; column++) {
            Glyph glyphs[WIDEST_CELL];
            Square square = board_view_square(board.flipped, row, column);
            board_view_cell(&board, square, layout->cell_width, glyphs);
            for (const Glyph *glyph = glyphs; glyph < glyphs + layout->cell_width; glyph++) {
                attrset(terminal_attributes(glyph->hue, glyph->weight) |
                        (square == board.cursor ? A_REVERSE : A_NORMAL));
                addstr(glyph->text);
            }
        }
        attrset(A_NORMAL);
    }
}

static void draw_panel(const UiState *ui, const Layout *layout, const Text *overflow) {
    const PlaySession *session = ui->session;
    Area area = {0, layout->message_top, layout->panel_left, layout->panel_width};
    SCOPED(Text) text = {0};
    status_write(&text, session);
    text_append_span(&text, text_span(&ui->warnings));
    draw_text(&area, text_span(&text), A_BOLD);
    text_clear(&text);
    if (session->engine.search.running)
        status_thinking(&text, session);
    area.top += overflow->length > 0;
    draw_text(&area, text_span(overflow), A_NORMAL);
    const Text *caption = text.length ? &text : &ui->caption;
    area.top += area.top + count_lines(caption, area.width) < area.bottom;
    draw_text(&area, text_span(caption), A_NORMAL);
    /* The legend keeps its place at the foot, and a long caption covers it from above. */
    text_clear(&text);
    board_view_write_legend(&text, session->options->ascii);
    Span legend = text_span(&text);
    int top = area.bottom - count_lines(&text, area.width);
    for (Span covered; top <= area.top && wrap_line(&legend, area.width, &covered);)
        top++;
    area.top = top;
    draw_text(&area, legend, A_DIM);
}

static const char *advice(const UiState *ui) {
    const PlaySession *session = ui->session;
    if (session->editor)
        return "Enter: put, Tab: kind";
    if (!play_in_progress(session))
        return "Enter leaves";
    if (session->people == PEOPLE_NONE)
        return session->paused ? "Space goes on" : "Space pauses";
    if (session->engine.search.running)
        return "Esc: answer now";
    if (!play_awaits_person(session))
        return "";
    if (ui->cursor.selected != NO_SQUARE)
        return "Enter moves, Esc drops";
    if (ui->cursor.square == NO_SQUARE)
        return "Enter ends the turn";
    Action action;
    return cursor_action(&ui->cursor, play_position(session), &action) ? "Enter attacks"
                                                                       : "Arrows, then Enter";
}

static void draw_last_line(const UiState *ui, const Layout *layout) {
    const PlaySession *session = ui->session;
    move(LINES - 1, 0);
    if (session->question.length) {
        attrset(A_BOLD);
        /* A long question takes the lines above too. */
        int above = (int)(session->question.length + strlen(" (y/n) ")) / int_max(COLS, 1);
        move(int_max(LINES - 1 - above, 0), 0);
        clrtobot();
        printw("%s (y/n) ", text_string(&session->question));
    } else if (ui->line.length) {
        Span shown = text_span(&ui->line);
        while (shown.length > (size_t)int_max(COLS - 4, 1))
            utf8_next(&shown);
        printw("> %s", shown.start);
    } else {
        bool on_first = play_awaits_person(session) && ui->cursor.square == NO_SQUARE;
        for (int index = 0; index < layout->button_count; index++) {
            Span word = layout->buttons[index].command;
            bool chosen = on_first && !index;
            attrset(chosen ? A_REVERSE : A_NORMAL);
            mvprintw(LINES - 1, layout->buttons[index].left, chosen ? ">%.*s<" : "[%.*s]",
                     (int)word.length, word.start);
        }
        attrset(A_BOLD);
        mvaddstr(LINES - 1,
                 int_min(COLS, layout->panel_left + layout->panel_width) - 1 -
                     (int)strlen(advice(ui)),
                 advice(ui));
    }
    attrset(A_NORMAL);
}

/* The last turn is told below the board, or in the panel while a notice needs that room. */
static void draw_texts(const UiState *ui, const Layout *layout) {
    const Text *notice = &ui->session->notice;
    Area area = {layout->message_top, LINES - 1, 0, COLS};
    SCOPED(Text) summary = {0};
    summary_of_last_turn(ui->session, &summary);
    if (draw_height(&summary) + draw_height(notice) <= layout->message_lines) {
        draw_text(&area, text_span(&summary), A_NORMAL);
        text_clear(&summary);
    }
    draw_text(&area, text_span(notice), A_BOLD);
    draw_panel(ui, layout, &summary);
}

static void draw_page(const UiState *ui) {
    const Text *page = &ui->session->page;
    Span rest = text_span(page);
    Span skipped;
    for (int line = 0; line < ui->page_top; line++)
        wrap_line(&rest, COLS, &skipped);
    draw_text(&(Area){0, LINES - 1, 0, COLS}, rest, A_NORMAL);
    bool more = ui->page_top + LINES - 1 < draw_height(page);
    draw_text(&(Area){LINES - 1, LINES, 0, COLS},
              span_of(more ? " Space for more, arrows to scroll, Esc for the board "
                           : " Esc or Space for the board "),
              A_REVERSE);
}

void draw_screen(const UiState *ui) {
    const PlaySession *session = ui->session;
    Layout layout = draw_layout(session);
    bool typing = ui->line.length || session->question.length;
    erase();
    if (session->page.length) {
        draw_page(ui);
    } else if (COLS < MIN_COLUMNS || LINES < MIN_LINES) {
        draw_text(&(Area){0, LINES, 0, int_max(COLS, 1)},
                  span_of("The board needs 80 by 24. Enlarge the window, or quit and use --plain."),
                  A_NORMAL);
        if (typing)
            draw_last_line(ui, &layout);
    } else {
        draw_board(ui, &layout);
        draw_texts(ui, &layout);
        draw_last_line(ui, &layout);
    }
    curs_set(typing);
    refresh();
}
