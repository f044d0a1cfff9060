#include "tools/match/tournament.h"

#include "src/base/random.h"
#include "src/platform/signals.h"
#include "src/platform/stream.h"
#include "src/platform/thread.h"
#include "tools/common/console.h"
#include "tools/match/files/match_files.h"
#include "tools/match/game/match_game.h"
#include "tools/match/report/report.h"

#include <stdio.h>

enum { SIGNAL_CHECK_MILLISECONDS = 50 };

typedef struct Tournament Tournament;

typedef struct {
    Tournament *tournament;
    Thread thread;
} GameThread;

struct Tournament {
    const Settings *settings;
    Openings openings;
    GameThread threads[MAX_CONCURRENCY];
    atomic_bool stopped; /* games under way are given up, and no more are recorded */

    Mutex lock; /* over the rest, and printing */
    Condition changed;
    MatchFiles files;
    Scoreboard scoreboard;
    Schedule schedule;
    Progress progress;
    int running; /* threads */
    bool failed;
    Error failure;
};

static bool prepare(Tournament *tournament, Settings *settings, Error *error) {
    MatchFiles *files = &tournament->files;
    if (!match_files_init(files, settings, error) ||
        !openings_init(&tournament->openings, settings, error))
        return false;
    if (player_try_all(settings, &files->log, error))
        return match_files_open(files, &tournament->openings, &tournament->scoreboard, error);
    match_files_keep_log(files);
    return false;
}

/* These need the lock. */

/* A shard sees only its own games, so it leaves the verdict to the merged report. */
static bool is_decided(const Tournament *tournament) {
    return tournament->settings->shard.count == 1 &&
           scoreboard_verdict(&tournament->scoreboard) != SPRT_CONTINUE;
}

static bool is_time_up(const Tournament *tournament) {
    int64_t duration = tournament->settings->duration;
    return duration && clock_milliseconds() - tournament->progress.start >= duration &&
           !schedule_is_within_pair(&tournament->schedule);
}

static bool await_game(Tournament *tournament, ScheduledGame *next) {
    ScheduleState state = SCHEDULE_WAITING;
    while (!atomic_load(&tournament->stopped) && !is_decided(tournament) &&
           !is_time_up(tournament) &&
           (state = schedule_next(&tournament->schedule, next)) == SCHEDULE_WAITING)
        condition_wait(&tournament->changed, &tournament->lock, CLOCK_NEVER);
    return state == SCHEDULE_READY;
}

/* `failure` may be NULL. */
static void stop(Tournament *tournament, const Error *failure) {
    if (failure && !atomic_load(&tournament->stopped)) {
        tournament->failed = true;
        tournament->failure = *failure;
    }
    atomic_store(&tournament->stopped, true);
    condition_broadcast(&tournament->changed);
}

static bool print(const Text *text, Error *error) {
    console_hide_progress();
    return stream_print(text, error);
}

static bool record_game(Tournament *tournament, MatchGame *game, Error *error) {
    const Settings *settings = tournament->settings;
    const Scoreboard *scoreboard = &tournament->scoreboard;
    if (!scoreboard_add(&tournament->scoreboard, &game->record, &game->info, error) ||
        !match_files_add(&tournament->files, &game->record, &game->info, error))
        return false;
    SCOPED(Text) text = {0};
    if (!settings->quiet)
        report_write_game(&text, &game->record, &game->info);
    if (settings->rating_interval && scoreboard->played % settings->rating_interval == 0 &&
        scoreboard->played < tournament->progress.goal)
        report_write(&text, scoreboard, settings);
    bool shown = print(&text, error);
    if (!settings->quiet)
        progress_show(&tournament->progress);
    return shown;
}

/* These run in the game threads. */

static void assign_sides(MatchGame *game, Player *players, Pairing pairing, Side to_move) {
    const Event *event = &game->settings->event;
    Side first = event->fixed_sides ? to_move : NORTH;
    game->players[first] = &players[pairing.first];
    game->players[side_other(first)] = &players[pairing.second];
    for (int engine = 0; engine < event->engine_count; engine++) {
        if (engine == pairing.first || engine == pairing.second)
            players[engine].log.game = game->info.game;
        else
            uci_quit(&players[engine].client);
    }
}

/* Lets go of the lock while the game is played. */
static void play_game(Tournament *tournament, Player *players, const ScheduledGame *next) {
    const Settings *settings = tournament->settings;
    mutex_unlock(&tournament->lock);
    DateText date = clock_format_utc("%Y-%m-%dT%H:%M:%SZ");
    uint64_t seed = random_mix(random_mix(settings->seed) + (uint64_t)next->game + 1) >> 33;
    MatchGame game = {.settings = settings,
                      .abandon = &tournament->stopped,
                      .info = {.game = next->game + 1,
                               .round = event_round_of(&settings->event, next->game) + 1,
                               .date = date.text,
                               .seed = (int)seed}};
    Error error;
    bool finished = false;
    SCOPED(Game) *opening = openings_start_game(&tournament->openings, next->opening, &error);
    if (opening) {
        assign_sides(&game, players, next->pairing, game_position(opening)->turn.side);
        finished = match_game_play(&game, game_position(opening), &error);
    }

    mutex_lock(&tournament->lock);
    if (!atomic_load(&tournament->stopped)) {
        if (!finished || !record_game(tournament, &game, &error))
            stop(tournament, &error);
        else if (is_decided(tournament)) /* a later game could take the verdict back */
            stop(tournament, NULL);
        condition_broadcast(&tournament->changed);
    }
    record_destroy(&game.record);
}

static void play_games(void *context) {
    GameThread *self = context;
    Tournament *tournament = self->tournament;
    const Settings *settings = tournament->settings;
    Player players[MAX_ENGINES];
    for (int engine = 0; engine < settings->event.engine_count; engine++)
        player_init(&players[engine], settings, engine, (int)(self - tournament->threads),
                    &tournament->files.log);
    mutex_lock(&tournament->lock);
    int64_t pause_end = 0;
    for (ScheduledGame next; await_game(tournament, &next);) {
        while (clock_until(pause_end) && !atomic_load(&tournament->stopped))
            condition_wait(&tournament->changed, &tournament->lock, pause_end);
        play_game(tournament, players, &next);
        pause_end = clock_milliseconds() + settings->wait;
    }
    tournament->running--;
    condition_broadcast(&tournament->changed);
    mutex_unlock(&tournament->lock);
    for (int engine = 0; engine < settings->event.engine_count; engine++)
        uci_destroy(&players[engine].client);
}

static bool announce(Tournament *tournament, Error *error) {
    const Settings *settings = tournament->settings;
    const Progress *progress = &tournament->progress;
    int needed = event_game_count(&settings->event) / event_games_per_opening(&settings->event);
    int available = tournament->openings.count;
    if (settings->openings.path && available < needed && !settings->deploy.on)
        console_notice("the match has room for %d openings and the file has %d, so they will recur",
                       needed, available);
    if (progress->first)
        console_notice("going on after the %d games in %s", progress->first,
                       quote_path(settings->results_path).text);
    SCOPED(Text) text = {0};
    report_write_start(&text, settings,
                       is_decided(tournament) ? 0 : progress->goal - progress->first);
    /* Under -quiet, standard output holds the report alone. */
    if (!settings->quiet)
        return print(&text, error);
    fputs(text_string(&text), stderr);
    return true;
}

static bool run(Tournament *tournament, Error *error) {
    const Settings *settings = tournament->settings;
    schedule_init(&tournament->schedule, &tournament->scoreboard, settings->shard);
    progress_init(&tournament->progress, &tournament->scoreboard,
                  schedule_games_left(&tournament->schedule), settings->duration);
    signal_catch(CATCH_INTERRUPTS);
    if (!announce(tournament, error))
        return false;
    mutex_lock(&tournament->lock);
    int started = 0;
    for (; started < settings->concurrency; started++, tournament->running++) {
        GameThread *thread = &tournament->threads[started];
        thread->tournament = tournament;
        if (!thread_start(&thread->thread, play_games, thread, error)) {
            stop(tournament, error);
            break;
        }
    }
    while (tournament->running && !signal_caught())
        condition_wait(&tournament->changed, &tournament->lock,
                       clock_milliseconds() + SIGNAL_CHECK_MILLISECONDS);
    stop(tournament, NULL);
    SCOPED(Text) text = {0};
    report_write(&text, &tournament->scoreboard, settings);
    bool printed = print(&text, error);
    /* After a signal there is no waiting for the engines: they end with the program. */
    signal_reraise();
    mutex_unlock(&tournament->lock);
    while (started--)
        thread_join(&tournament->threads[started].thread);
    if (tournament->failed)
        *error = tournament->failure;
    return printed && !tournament->failed;
}

MatchStatus tournament_play(Settings *settings, Error *error) {
    Tournament *tournament = heap_zeroed(1, sizeof *tournament);
    tournament->settings = settings;
    mutex_init(&tournament->lock);
    condition_init(&tournament->changed);
    scoreboard_init(&tournament->scoreboard, &settings->event);
    MatchStatus status = STATUS_REFUSED;
    if (prepare(tournament, settings, error))
        status = run(tournament, error) ? STATUS_DONE : STATUS_FAILED;
    match_files_destroy(&tournament->files);
    openings_destroy(&tournament->openings);
    scoreboard_destroy(&tournament->scoreboard);
    condition_destroy(&tournament->changed);
    mutex_destroy(&tournament->lock);
    free(tournament);
    return status;
}
