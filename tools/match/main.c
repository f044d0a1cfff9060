/* marengo-match: matches and tournaments between engines. docs/matches.md is its manual. */
#include "src/base/version.h"
#include "src/platform/stream.h"
#include "tools/common/console.h"
#include "tools/match/files/results_file.h"
#include "tools/match/report/report.h"
#include "tools/match/settings/usage.h"
#include "tools/match/tournament.h"

#include <stdio.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_REFUSED };

static int play(Settings *settings, Error *error) {
    Tournament *tournament = tournament_create(settings, error);
    if (!tournament)
        return STATUS_REFUSED;
    bool done = tournament_run(tournament, error);
    tournament_destroy(tournament);
    return done ? STATUS_DONE : STATUS_FAILED;
}

static bool write_merged_report(Text *text, const Settings *settings, Error *error) {
    MergedResults merged = {.allow_changes = settings->allow_changes};
    bool sound = true;
    for (int index = 0; sound && index < settings->operand_count; index++)
        sound = results_file_merge(&merged, settings->operands[index], error);
    sound = sound && (merged.settings || error_set(error, "there is no game to report on"));
    if (sound)
        report_write(text, &merged.scoreboard, settings);
    merged_results_destroy(&merged);
    return sound;
}

static int inform(const Settings *settings, Error *error) {
    Text text = {0};
    int status = STATUS_DONE;
    if (settings->task == MATCH_HELP)
        usage_write(&text);
    else if (settings->task == MATCH_VERSION)
        text_append(&text, "marengo-match " MARENGO_VERSION "\n");
    else if (!write_merged_report(&text, settings, error))
        status = STATUS_REFUSED;
    if (status == STATUS_DONE && !stream_print(&text, error))
        status = STATUS_FAILED;
    text_destroy(&text);
    return status;
}

int main(int argc, char **argv) {
    console_start("marengo-match");
    Error error;
    Settings *settings =
        settings_create((Arguments){(const char *const *)argv + 1, int_max(argc - 1, 0)}, &error);
    if (!settings) {
        console_error(&error);
        fprintf(stderr, "usage: %s", usage_synopsis);
        return STATUS_REFUSED;
    }
    int status = settings->task == MATCH_PLAY ? play(settings, &error) : inform(settings, &error);
    if (status != STATUS_DONE)
        console_error(&error);
    settings_destroy(settings);
    return status;
}
