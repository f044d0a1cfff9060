#include "tools/play/screen/draw.h"

#include "src/base/utf8.h"
#include "tools/play/screen/terminal.h"
#include "tools/play/view/status.h"
#include "tools/play/view/words.h"

enum { NARROWEST_PANEL = 27, WIDEST_PANEL = 48, FOOT_LINES = 3 };

static const char *button_words(const Table *table) {
    if (table->muster)
        return "start auto undo redo rules help quit";
    if (!table_is_open(table))
        return "quit undo history save rules help";
    if (table->people == PEOPLE_NONE)
        return table->paused ? "go undo redo rules help quit" : "stop undo redo rules help quit";
    return "pass undo redo hint save rules help quit";
}

Layout draw_layout(const Table *table) {
    Layout layout = {0};
    int room = COLS - ROW_LABEL_WIDTH - 1 - NARROWEST_PANEL;
    layout.cell_width = int_clamp(room / COLUMNS, NARROWEST_CELL, WIDEST_CELL);
    layout.cell_height = layout.cell_width == WIDEST_CELL && LINES > 2 * ROWS + FOOT_LINES ? 2 : 1;
    layout.panel_left = ROW_LABEL_WIDTH + COLUMNS * layout.cell_width + 1;
    layout.panel_width = int_min(COLS - layout.panel_left, WIDEST_PANEL);
    layout.message_top = 1 + ROWS * layout.cell_height;
    layout.message_lines = LINES - 1 - layout.message_top;
    Span words = span_of(button_words(table));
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
    return square_exists(row, column) ? square_at(row, column) : NO_SQUARE;
}

static int count_lines(const Text *text, int width) {
    int count = 0;
    Span rest = text_span(text);
    for (Span line; words_wrap(&rest, width, &line);)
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
static void pour(Area *area, Span text, attr_t attributes) {
    attrset(attributes);
    for (Span line; area->top < area->bottom && words_wrap(&text, area->width, &line);)
        mvaddnstr(area->top++, area->left, line.start, (int)line.length);
    attrset(A_NORMAL);
}

static void draw_board(const Desk *desk, const Layout *layout) {
    Board board;
    board_init(&board, desk->table);
    board.cursor = desk->picker.cursor;
    board.held = desk->picker.held;
    board.destinations = picker_destinations(&desk->picker, board.position);
    Text ruler = {0};
    board_write_ruler(&ruler, layout->cell_width);
    mvaddstr(0, 0, text_string(&ruler));
    text_destroy(&ruler);
    for (int row = 0; row < ROWS; row++) {
        mvprintw(1 + row * layout->cell_height, 0, "%-*c", ROW_LABEL_WIDTH, 'A' + row);
        for (int column = 0; column < COLUMNS; column++) {
            Glyph glyphs[WIDEST_CELL];
            Square square = square_at(row, column);
            board_cell(&board, square, layout->cell_width, glyphs);
            for (const Glyph *glyph = glyphs; glyph < glyphs + layout->cell_width; glyph++) {
                attrset(terminal_attributes(glyph->ink, glyph->weight) |
                        (square == board.cursor ? A_REVERSE : A_NORMAL));
                addstr(glyph->text);
            }
        }
        attrset(A_NORMAL);
    }
}

static void draw_panel(const Desk *desk, const Layout *layout, const Text *overflow) {
    const Table *table = desk->table;
    Area area = {0, layout->message_top, layout->panel_left, layout->panel_width};
    Text text = {0};
    status_write(&text, table);
    pour(&area, text_span(&text), A_BOLD);
    text_clear(&text);
    if (table->engine.thinking)
        status_thinking(&text, table);
    area.top += overflow->length > 0;
    pour(&area, text_span(overflow), A_NORMAL);
    const Text *caption = text.length ? &text : &desk->caption;
    area.top += area.top + count_lines(caption, area.width) < area.bottom;
    pour(&area, text_span(caption), A_NORMAL);
    /* The legend keeps its place at the foot, and a long caption covers it from above. */
    text_clear(&text);
    board_write_legend(&text, table->options->ascii);
    Span legend = text_span(&text);
    int top = area.bottom - count_lines(&text, area.width);
    for (Span covered; top <= area.top && words_wrap(&legend, area.width, &covered);)
        top++;
    area.top = top;
    pour(&area, legend, A_DIM);
    text_destroy(&text);
}

static const char *advice(const Desk *desk) {
    const Table *table = desk->table;
    if (table->muster)
        return "Enter: put, Tab: kind";
    if (!table_is_open(table))
        return "Enter leaves";
    if (table->people == PEOPLE_NONE)
        return table->paused ? "Space goes on" : "Space pauses";
    if (table->engine.thinking)
        return "Esc: answer now";
    if (!table_awaits_person(table))
        return "";
    if (desk->picker.held != NO_SQUARE)
        return "Enter moves, Esc drops";
    if (desk->picker.cursor == NO_SQUARE)
        return "Enter ends the turn";
    Action action;
    return picker_action(&desk->picker, table_position(table), &action) ? "Enter attacks"
                                                                        : "Arrows, then Enter";
}

static void draw_last_line(const Desk *desk, const Layout *layout) {
    const Table *table = desk->table;
    move(LINES - 1, 0);
    if (table->question.length) {
        attrset(A_BOLD);
        printw("%s (y/n) ", text_string(&table->question));
    } else if (desk->line.length) {
        Span shown = text_span(&desk->line);
        while (shown.length > (size_t)int_max(COLS - 4, 1))
            utf8_next(&shown);
        printw("> %s", shown.start);
    } else {
        bool on_first = table_awaits_person(table) && desk->picker.cursor == NO_SQUARE;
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
                     (int)strlen(advice(desk)),
                 advice(desk));
    }
    attrset(A_NORMAL);
}

/* The last turn is told below the board, or in the panel while a notice needs that room. */
static void draw_texts(const Desk *desk, const Layout *layout) {
    const Text *notice = &desk->table->notice;
    Area area = {layout->message_top, LINES - 1, 0, COLS};
    Text recap = {0};
    recap_last_turn(desk->table, &recap);
    if (draw_height(&recap) + draw_height(notice) <= layout->message_lines) {
        pour(&area, text_span(&recap), A_NORMAL);
        text_clear(&recap);
    }
    pour(&area, text_span(notice), A_BOLD);
    draw_panel(desk, layout, &recap);
    text_destroy(&recap);
}

static void draw_page(const Desk *desk) {
    const Text *page = &desk->table->page;
    Span rest = text_span(page);
    Span skipped;
    for (int line = 0; line < desk->page_top; line++)
        words_wrap(&rest, COLS, &skipped);
    pour(&(Area){0, LINES - 1, 0, COLS}, rest, A_NORMAL);
    bool more = desk->page_top + LINES - 1 < draw_height(page);
    pour(&(Area){LINES - 1, LINES, 0, COLS},
         span_of(more ? " Space for more, arrows to scroll, Esc for the board "
                      : " Esc or Space for the board "),
         A_REVERSE);
}

void draw_desk(const Desk *desk) {
    const Table *table = desk->table;
    Layout layout = draw_layout(table);
    bool typing = desk->line.length || table->question.length;
    erase();
    if (table->page.length) {
        draw_page(desk);
    } else if (COLS < LEAST_COLUMNS || LINES < LEAST_LINES) {
        pour(&(Area){0, LINES, 0, int_max(COLS, 1)},
             span_of("The board needs 80 by 24. Enlarge the window, or quit and use --plain."),
             A_NORMAL);
        if (typing)
            draw_last_line(desk, &layout);
    } else {
        draw_board(desk, &layout);
        draw_texts(desk, &layout);
        draw_last_line(desk, &layout);
    }
    curs_set(typing);
    refresh();
}
