#include "tools/match/director.h"

#include "src/platform/clock.h"
#include "tools/match/play/roll_call.h"
#include "tools/match/report/console.h"
#include "tools/match/report/report.h"

static void announce(const Director *director) {
    const Plan *plan = &director->settings->plan;
    int needed = plan_game_count(plan) / plan_games_per_opening(plan);
    if (director->openings.count && director->openings.count < needed)
        console_notice("the match has room for %d openings and the file has %d, so they will recur",
                       needed, director->openings.count);
    if (director->ledger.played)
        console_notice("going on after the %d games in %s", director->ledger.played,
                       quote_path(director->settings->results_path).text);
}

Director *director_create(Settings *settings, Error *error) {
    Director *director = calloc(1, sizeof *director);
    if (!director) {
        error_set(error, "out of memory");
        return NULL;
    }
    director->settings = settings;
    pthread_mutex_init(&director->lock, NULL);
    pthread_cond_init(&director->changed, NULL);
    ledger_init(&director->ledger, &settings->plan);
    if (!openings_init(&director->openings, settings, error) ||
        !archive_open(&director->archive, settings, error) ||
        !roll_call(settings, &director->archive.log, error) ||
        !archive_resume(&director->archive, settings, &director->openings, &director->ledger,
                        error)) {
        director_destroy(director);
        return NULL;
    }
    schedule_init(&director->schedule, &director->ledger, settings->shard);
    progress_init(&director->progress, &director->ledger, schedule_games_left(&director->schedule),
                  settings->duration);
    announce(director);
    return director;
}

void director_destroy(Director *director) {
    archive_close(&director->archive);
    openings_destroy(&director->openings);
    ledger_destroy(&director->ledger);
    pthread_cond_destroy(&director->changed);
    pthread_mutex_destroy(&director->lock);
    free(director);
}

/* A shard sees only its own games, so it leaves the verdict to the merged report. */
static bool is_decided(const Director *director) {
    return director->settings->shard.count == 1 &&
           ledger_verdict(&director->ledger) != SPRT_CONTINUE;
}

static bool is_time_up(const Director *director) {
    int64_t duration = director->settings->duration;
    return duration && clock_milliseconds() - director->progress.start >= duration &&
           !schedule_is_within_pair(&director->schedule);
}

bool director_next_game(Director *director, Fixture *fixture) {
    ScheduleState state = SCHEDULE_WAITING;
    pthread_mutex_lock(&director->lock);
    while (!atomic_load(&director->stopped) && !is_decided(director) && !is_time_up(director) &&
           (state = schedule_next(&director->schedule, fixture)) == SCHEDULE_WAITING)
        pthread_cond_wait(&director->changed, &director->lock);
    pthread_mutex_unlock(&director->lock);
    return state == SCHEDULE_READY;
}

static bool show_game(Director *director, const ResultLine *line, Error *error) {
    const Settings *settings = director->settings;
    int played = director->ledger.played;
    Text text = {0};
    if (!settings->quiet)
        report_write_game(&text, line);
    if (settings->rating_interval && played % settings->rating_interval == 0 &&
        played < director->progress.goal)
        report_write(&text, &director->ledger, settings->tiebreaks);
    progress_hide(&director->progress);
    bool shown = console_print(&text, error);
    text_destroy(&text);
    if (!settings->quiet)
        progress_show(&director->progress);
    return shown;
}

static void stop_while_locked(Director *director, const Error *failure) {
    if (failure && !atomic_load(&director->stopped)) {
        director->failed = true;
        director->failure = *failure;
    }
    atomic_store(&director->stopped, true);
    pthread_cond_broadcast(&director->changed);
}

void director_record(Director *director, const Bout *bout) {
    Error error;
    pthread_mutex_lock(&director->lock);
    if (!atomic_load(&director->stopped)) {
        if (!archive_add(&director->archive, bout, &error) ||
            !ledger_add(&director->ledger, &bout->line, &error) ||
            !show_game(director, &bout->line, &error))
            stop_while_locked(director, &error);
        else if (is_decided(director)) /* a later game could take the verdict back */
            stop_while_locked(director, NULL);
        pthread_cond_broadcast(&director->changed);
    }
    pthread_mutex_unlock(&director->lock);
}

void director_stop(Director *director, const Error *failure) {
    pthread_mutex_lock(&director->lock);
    stop_while_locked(director, failure);
    pthread_mutex_unlock(&director->lock);
}

bool director_report(Director *director, Error *error) {
    Text text = {0};
    pthread_mutex_lock(&director->lock);
    progress_hide(&director->progress);
    report_write(&text, &director->ledger, director->settings->tiebreaks);
    bool printed = console_print(&text, error);
    bool failed = director->failed;
    if (failed)
        *error = director->failure;
    pthread_mutex_unlock(&director->lock);
    text_destroy(&text);
    return printed && !failed;
}
