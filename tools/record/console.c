#include "tools/record/console.h"

#include "src/platform/clock.h"
#include "src/platform/stream.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { BAR_WIDTH = 30, LINE_INTERVAL = 5000 };

void console_init(Console *console, bool quiet) {
    *console = (Console){.quiet = quiet,
                         .in_place = stream_can_redraw(STREAM_ERRORS),
                         .bar_drawn_at = clock_milliseconds()};
}

static void hide_progress(Console *console) {
    if (console->bar_visible)
        fputs("\r\033[K", stderr);
    console->bar_visible = false;
}

void console_error(Console *console, const Error *error) {
    hide_progress(console);
    fprintf(stderr, "marengo-record: %s\n", error->message);
}

void console_notice(Console *console, const char *format, ...) {
    if (console->quiet)
        return;
    hide_progress(console);
    va_list arguments;
    va_start(arguments, format);
    fputs("marengo-record: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void console_progress(Console *console, int64_t game, size_t done, size_t total) {
    int64_t now = clock_milliseconds();
    bool due = console->in_place || done == total || now - console->bar_drawn_at >= LINE_INTERVAL;
    if (console->quiet || !due || !total)
        return;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', BAR_WIDTH * done / total);
    /* In place, wrapping is off while it is drawn: a second row could not be erased. */
    fprintf(stderr, "%sgame %" PRId64 " [%s] %zu/%zu turns%s",
            console->in_place ? "\r\033[K\033[?7l" : "", game, bar, done, total,
            console->in_place ? "\033[?7h" : "\n");
    console->bar_drawn_at = now;
    console->bar_visible = console->in_place;
}
