#include "tools/play/prompt.h"

#include "src/notation/typed.h"
#include "src/platform/poller.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "tools/play/commands.h"
#include "tools/play/game/opponent.h"
#include "tools/play/game/phrases.h"
#include "tools/play/game/saved_games.h"
#include "tools/play/view/board_view.h"
#include "tools/play/view/status.h"

#include <limits.h>
#include <stdio.h>

enum { FRAME_CELL = 3, PAGE_WIDTH = 79, LONGEST_LINE = 65536, TICK_MILLISECONDS = 50 };

typedef struct {
    Poller *poller;
    LineReader lines;
    Span line; /* the next, while `waiting` */
    bool waiting, ended;
    int failure; /* 0, or the errno value that ended it */
} PromptInput;

/* Whether a line is waiting, or comes within that time. */
static bool has_line(PromptInput *input, int milliseconds) {
    input->waiting = input->waiting || line_reader_next(&input->lines, &input->line);
    if (input->waiting || input->ended)
        return input->waiting;
    PollerEvents events = poller_wait(input->poller, true, clock_milliseconds() + milliseconds);
    if (events.input.length)
        line_reader_feed(&input->lines, events.input);
    input->ended = events.input_ended || events.output_closed;
    input->failure = events.input_failure;
    if (events.input_ended)
        line_reader_end(&input->lines);
    input->waiting = line_reader_next(&input->lines, &input->line);
    return input->waiting;
}

static void run_line(PlaySession *session, PromptInput *input) {
    Span line = span_trim(input->line);
    input->waiting = false;
    if (!stream_is_terminal(STREAM_INPUT))
        puts(quote_span(line).text);
    if (input->lines.overlong || memchr(line.start, '\0', line.length))
        play_say(session, "That line is too long, or is not text.");
    else if (memchr(line.start, '\r', line.length))
        play_say(session, "These lines end in a bare carriage return, and were not read. Save them "
                          "with LF or CRLF.");
    else if (!line_is_remark(line))
        commands_run_line(session, line.start);
}

/* A turn stays on one line, so that it can be typed back. */
static void print_wrapped(Text *text) {
    Span rest = text_span(text);
    for (Span line; wrap_line(&rest, typed_starts_action(rest) ? INT_MAX : PAGE_WIDTH, &line);)
        printf("%.*s\n", (int)line.length, line.start);
    text_clear(text);
}

static void print_row(const BoardView *board, int row, bool color) {
    char label = board_view_row_label(board->flipped, row);
    printf("%-*c", ROW_LABEL_WIDTH, label);
    for (int column = 0; column < COLUMNS; column++) {
        Glyph glyphs[FRAME_CELL];
        board_view_cell(board, board_view_square(board->flipped, row, column), FRAME_CELL, glyphs);
        for (const Glyph *glyph = glyphs; glyph < glyphs + FRAME_CELL; glyph++) {
            if (color && board_view_color(glyph->hue) >= 0)
                printf("\033[%d;3%dm%s\033[0m", (int)glyph->weight, board_view_color(glyph->hue),
                       glyph->text);
            else
                fputs(glyph->text, stdout);
        }
    }
    printf(" %c\n", label);
}

static void print_frame(PlaySession *session) {
    BoardView board;
    board_view_init(&board, session);
    SCOPED(Text) text = {0};
    text_append_char(&text, '\n');
    board_view_write_ruler(&text, FRAME_CELL, board.flipped);
    print_wrapped(&text);
    for (int row = 0; row < ROWS; row++)
        print_row(&board, row, session->options->color == COLOR_ALWAYS);
    summary_of_last_turn(session, &text);
    print_wrapped(&text);
    status_write(&text, session);
    warnings_write_summary(&text, session);
    print_wrapped(&text);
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
static bool may_interrupt(const PlaySession *session, Span line) {
    return (session->people == PEOPLE_NONE && !session->wants_hint) ||
           (session->engine.search.running && span_is(span_trim(line), "stop"));
}

static void wait_for_engine(PlaySession *session, PromptInput *input) {
    if (has_line(input, 0) && may_interrupt(session, input->line)) {
        fputs(stream_is_terminal(STREAM_INPUT) ? "" : "> ", stdout);
        run_line(session, input);
        return;
    }
    if (!session->engine.search.running)
        puts(session->wants_hint ? "Finding a hint..." : "Thinking...");
    fflush(stdout);
    opponent_work(session, TICK_MILLISECONDS);
}

static void wait_for_person(PlaySession *session, PromptInput *input) {
    fputs("> ", stdout);
    fflush(stdout);
    while (!has_line(input, 4 * TICK_MILLISECONDS) && !input->ended && !signal_caught())
        continue;
    if (input->waiting) {
        run_line(session, input);
    } else {
        putchar('\n');
        session->quit = true;
    }
}

bool prompt_run(PlaySession *session, Error *error) {
    PromptInput input = {.lines = line_reader_conversation(LONGEST_LINE)};
    input.poller = poller_create(error);
    if (!input.poller)
        return false;
    unsigned shown = 0;
    status_welcome(session);
    while (!session->quit && !signal_caught() && !ferror(stdout)) {
        autosave_write_if_due(session);
        print_changes(session, &shown);
        if (opponent_is_due(session))
            wait_for_engine(session, &input);
        else
            wait_for_person(session, &input);
    }
    line_reader_destroy(&input.lines);
    poller_destroy(input.poller);
    return !input.failure || error_set_system(error, "the input", input.failure);
}
