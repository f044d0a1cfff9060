#include "tools/match/store/traffic_log.h"

#include "src/platform/clock.h"
#include "tools/match/report/console.h"

static void write_line(void *context, LogChannel channel, const char *line) {
    const TrafficTap *tap = context;
    TrafficLog *log = tap->log;
    if (atomic_load(&log->broken))
        return;
    Text record = {0};
    Error error;
    text_printf(&record, "%.3f game %d %s %c %s\n",
                (double)(clock_milliseconds() - log->start) / 1000, tap->game, tap->name,
                (char)channel, line);
    if (!appender_add(&log->file, &record, &error) && !atomic_exchange(&log->broken, true))
        console_notice("the log ends here: %s", error.message);
    text_destroy(&record);
}

ClientLog traffic_tap_client_log(TrafficTap *tap) {
    return (ClientLog){tap->log->file.path ? write_line : NULL, tap};
}
