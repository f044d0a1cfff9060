#include "tools/match/files/log_file.h"

#include "src/base/pattern.h"
#include "src/platform/clock.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "tools/match/report/console.h"

bool log_file_check(const char *path, Error *error) {
    /* How PGN, results and a KFEN document begin. */
    static Pattern games = {.source = "^\\s*(?:\\[\\w+\\s+\"|\\{\\s*(?:$|\"(?:kfen_)?version\"))"};
    LineReader lines = {0};
    if (!path || file_status(path).kind != FILE_REGULAR ||
        !file_open_lines(path, &lines, &(Error){{0}}))
        return true;
    Span line;
    bool found = line_reader_next(&lines, &line);
    while (found && line_is_remark(line))
        found = line_reader_next(&lines, &line);
    bool holds_games = found && pattern_match(&games, line, NULL);
    line_reader_destroy(&lines);
    return !holds_games ||
           error_set(error, "-log would spoil the games in %s", quote_path(path).text);
}

static void add(LogFile *log, Text *lines) {
    Error error;
    if (!atomic_load(&log->broken) && !append_file_add(&log->file, lines, &error) &&
        !atomic_exchange(&log->broken, true))
        console_notice("the log ends here: %s", error.message);
    text_destroy(lines);
}

void log_file_release(LogFile *log) {
    add(log, &log->held);
    log->released = true;
}

static void write_line(void *context, LogChannel channel, const char *line) {
    const LogSource *source = context;
    LogFile *log = source->log;
    Text text = {0};
    text_printf(log->released ? &text : &log->held, "%.3f game %d %s %c %s\n",
                (double)(clock_milliseconds() - log->start) / 1000, source->game, source->name,
                (char)channel, line);
    if (log->released)
        add(log, &text);
}

ClientLog log_file_listen(LogSource *source) {
    return (ClientLog){source->log->wanted ? write_line : NULL, source};
}
