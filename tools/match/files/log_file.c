#include "tools/match/files/log_file.h"

#include "src/platform/clock.h"
#include "tools/common/console.h"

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
