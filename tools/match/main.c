/* marengo-match: matches and tournaments between engines. docs/matches.md is its manual. */
#include "src/base/version.h"
#include "tools/match/report/console.h"
#include "tools/match/report/merge.h"
#include "tools/match/runner.h"
#include "tools/match/settings/usage.h"

#include <signal.h>

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_REFUSED } Status;

static Status play(Settings *settings, Error *error) {
    Director *director = director_create(settings, error);
    if (!director)
        return STATUS_REFUSED;
    bool done = runner_run(director, error);
    director_destroy(director);
    return done ? STATUS_DONE : STATUS_FAILED;
}

static Status inform(const Settings *settings, Error *error) {
    Text text = {0};
    Status status = STATUS_DONE;
    if (settings->task == TASK_HELP)
        text_printf(&text, "%s%s%s", usage_synopsis, usage_engine_keys, usage_flags);
    else if (settings->task == TASK_VERSION)
        text_append(&text, "marengo-match " MARENGO_VERSION "\n");
    else if (!merge_write_report(&text, settings, error))
        status = STATUS_REFUSED;
    if (status == STATUS_DONE && !console_print(&text, error))
        status = STATUS_FAILED;
    text_destroy(&text);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a limit on a file's size is then an error like a full disk */
    Error error;
    Settings *settings =
        settings_create((Arguments){(const char *const *)argv + 1, int_max(argc - 1, 0)}, &error);
    if (!settings) {
        console_notice("%s", error.message);
        fputs(usage_synopsis, stderr);
        return STATUS_REFUSED;
    }
    Status status = settings->task == TASK_PLAY ? play(settings, &error) : inform(settings, &error);
    if (status != STATUS_DONE)
        console_notice("%s", error.message);
    settings_destroy(settings);
    return (int)status;
}
