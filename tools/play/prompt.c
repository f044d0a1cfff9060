#include "tools/play/prompt.h"

#include "src/base/utf8.h"
#include "tools/play/commands.h"
#include "tools/play/game/opponent.h"
#include "tools/play/game/phrases.h"
#include "tools/play/signals.h"
#include "tools/play/view/board_view.h"
#include "tools/play/view/status.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { FRAME_CELL = 3, PAGE_WIDTH = 79, LONGEST_LINE = 65536, TICK_MILLISECONDS = 50 };

/* Read without stdio, whose buffer would hide waiting lines from poll. */
typedef struct {
    char bytes[LONGEST_LINE + 1];
    size_t length;
    bool ended;
    bool overlong; /* the start of the line in `bytes` was dropped */
} Input;

/* The length of the first line with its ending, or 0 if none is whole yet. */
static size_t first_line(const Input *input) {
    const char *end = memchr(input->bytes, '\n', input->length);
    if (end)
        return (size_t)(end - input->bytes) + 1;
    return input->ended ? input->length : 0;
}

static void fill(Input *input, int milliseconds) {
    struct pollfd source = {.fd = STDIN_FILENO, .events = POLLIN};
    if (input->ended || first_line(input) || poll(&source, 1, milliseconds) <= 0)
        return;
    if (input->length == LONGEST_LINE) {
        input->length = 0;
        input->overlong = true;
    }
    ssize_t count = read(STDIN_FILENO, input->bytes + input->length, LONGEST_LINE - input->length);
    if (count > 0)
        input->length += (size_t)count;
    else if (!count || (errno != EINTR && errno != EAGAIN))
        input->ended = true;
}

static void run_line(PlaySession *session, Input *input) {
    size_t length = first_line(input);
    Span line = span_trim(utf8_skip_mark((Span){input->bytes, length}));
    if (!isatty(STDIN_FILENO))
        puts(quote_span(line).text);
    Text command = {0};
    text_append_span(&command, line);
    if (input->overlong || memchr(line.start, '\0', line.length))
        play_say(session, "That line is too long, or is not text.");
    else if (text_string(&command)[0] != '#')
        commands_run_line(session, text_string(&command));
    text_destroy(&command);
    input->overlong = false;
    input->length -= length;
    memmove(input->bytes, input->bytes + length, input->length);
}

static void print_wrapped(Text *text) {
    Span rest = text_span(text);
    for (Span line; wrap_line(&rest, PAGE_WIDTH, &line);)
        printf("%.*s\n", (int)line.length, line.start);
    text_clear(text);
}

static void print_row(const BoardView *board, int row, bool color) {
    printf("%-*c", ROW_LABEL_WIDTH, 'A' + row);
    for (int column = 0; column < COLUMNS; column++) {
        Glyph glyphs[FRAME_CELL];
        board_view_cell(board, square_at(row, column), FRAME_CELL, glyphs);
        for (const Glyph *glyph = glyphs; glyph < glyphs + FRAME_CELL; glyph++) {
            if (color && board_view_color(glyph->hue) >= 0)
                printf("\033[%d;3%dm%s\033[0m", (int)glyph->weight, board_view_color(glyph->hue),
                       glyph->text);
            else
                fputs(glyph->text, stdout);
        }
    }
    printf(" %c\n", 'A' + row);
}

static void print_frame(const PlaySession *session) {
    BoardView board;
    board_view_init(&board, session);
    Text text = {0};
    text_append_char(&text, '\n');
    board_view_write_ruler(&text, FRAME_CELL);
    print_wrapped(&text);
    for (int row = 0; row < ROWS; row++)
        print_row(&board, row, session->options->color == COLOR_ALWAYS);
    summary_of_last_turn(session, &text);
    print_wrapped(&text);
    status_write(&text, session);
    print_wrapped(&text);
    text_destroy(&text);
}

static void print_changes(PlaySession *session, unsigned *shown) {
    if (*shown != session->revision)
        print_frame(session);
    *shown = session->revision;
    print_wrapped(&session->page);
    /* A path has to stay in one piece. */
    if (strchr(text_string(&session->notice), '/'))
        puts(text_string(&session->notice));
    else
        print_wrapped(&session->notice);
    text_clear(&session->notice);
}

/* While the engine works, lines wait their turn, but for `stop` and a watcher's commands. */
static bool may_interrupt(const PlaySession *session, const Input *input) {
    Span line = {input->bytes, first_line(input)};
    if (session->people == PEOPLE_NONE && !session->wants_hint)
        return line.length != 0;
    return session->engine.search.running && span_is(span_trim(line), "stop");
}

static void wait_for_engine(PlaySession *session, Input *input) {
    fill(input, 0);
    if (may_interrupt(session, input)) {
        fputs(isatty(STDIN_FILENO) ? "" : "> ", stdout);
        run_line(session, input);
        return;
    }
    if (!session->engine.search.running)
        puts(session->wants_hint ? "Finding a hint..." : "Thinking...");
    fflush(stdout);
    opponent_work(session, TICK_MILLISECONDS);
}

static void wait_for_person(PlaySession *session, Input *input) {
    fputs("> ", stdout);
    fflush(stdout);
    while (!first_line(input) && !input->ended && !signals_arrived())
        fill(input, 4 * TICK_MILLISECONDS);
    if (first_line(input)) {
        run_line(session, input);
    } else {
        putchar('\n');
        session->quit = true;
    }
}

void prompt_run(PlaySession *session) {
    Input input = {0};
    unsigned shown = 0;
    status_welcome(session);
    while (!session->quit && !signals_arrived() && !ferror(stdout)) {
        print_changes(session, &shown);
        if (opponent_is_due(session))
            wait_for_engine(session, &input);
        else
            wait_for_person(session, &input);
    }
}
