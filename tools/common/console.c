#include "tools/common/console.h"

#include "src/base/version.h"
#include "src/platform/clock.h"
#include "src/platform/stream.h"
#include "src/platform/system.h"

#include <stdatomic.h>
#include <stdio.h>

enum { PROGRESS_INTERVAL = 5000 };

static const char *name = "marengo";
static bool quiet;
static atomic_bool progress_visible;
static int64_t progress_time;

void console_start(const char *program) {
    system_init();
    name = program;
    progress_time = clock_milliseconds();
}

void console_read_flags(const CommandLine *command_line, char **arguments, void *options) {
    Error error;
    FlagsResult result = flags_parse(command_line, arguments, options, &error);
    if (result == FLAGS_READ)
        return;
    if (result == FLAGS_REFUSED) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", name, error.message, name);
        exit(EXIT_USAGE);
    }
    SCOPED(Text) text = {0};
    if (result == FLAGS_HELP)
        flags_write_help(&text, command_line);
    else
        text_printf(&text, "%s " MARENGO_VERSION "\n", name);
    bool printed = stream_print(&text, &error);
    if (!printed)
        console_error(&error);
    exit(printed ? EXIT_SUCCESS : EXIT_USAGE);
}

void console_be_quiet(void) {
    quiet = true;
}

static void print_line(const char *line) {
    console_hide_progress();
    fprintf(stderr, "%s: %s\n", name, line);
}

void console_error(const Error *error) {
    print_line(error->message);
}

void console_notice(const char *format, ...) {
    char line[2 * ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (!quiet)
        print_line(line);
}

void console_hear(void *unused, const char *message) {
    (void)unused;
    console_notice("%s", message);
}

void console_show_progress(const char *line, bool urgent) {
    bool in_place = stream_can_redraw(STREAM_ERRORS);
    int64_t now = clock_milliseconds();
    if (quiet || (!in_place && !urgent && now - progress_time < PROGRESS_INTERVAL))
        return;
    /* In place, wrapping is off while it is drawn: a second row could not be erased. */
    fprintf(stderr, in_place ? "\r\033[K\033[?7l%s\033[?7h" : "%s\n", line);
    progress_time = now;
    progress_visible = in_place;
}

void console_hide_progress(void) {
    if (atomic_exchange(&progress_visible, false))
        fputs("\r\033[K", stderr);
}
