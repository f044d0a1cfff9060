#include "tools/match/board.h"

#include "src/base/random.h"

#include <time.h>

enum { DATE_SIZE = sizeof "2026-01-31T23:59:59Z" };

static int game_seed(uint64_t match_seed, int game) {
    return (int)(random_mix(random_mix(match_seed) + (uint64_t)game + 1) >> 33);
}

static void write_date(char date[DATE_SIZE]) {
    time_t now = time(NULL);
    struct tm calendar;
    gmtime_r(&now, &calendar);
    strftime(date, DATE_SIZE, "%Y-%m-%dT%H:%M:%SZ", &calendar);
}

static void seat(Bout *bout, Player *players, const Fixture *fixture) {
    const Plan *plan = &bout->settings->plan;
    Side first = plan->fixed_sides ? game_position(bout->game)->turn.side : NORTH;
    bout->players[first] = &players[fixture->pairing.first];
    bout->players[side_other(first)] = &players[fixture->pairing.second];
    for (Side side = NORTH; side <= SOUTH; side++) {
        bout->line.names[side] = bout->players[side]->tap.name;
        bout->players[side]->tap.game = bout->line.game;
    }
    for (int engine = 0; engine < plan->engine_count; engine++)
        if (engine != fixture->pairing.first && engine != fixture->pairing.second)
            player_stop(&players[engine]);
}

static void play(Director *director, Player *players, const Fixture *fixture) {
    const Settings *settings = director->settings;
    char date[DATE_SIZE];
    write_date(date);
    Error error;
    Bout bout = {.settings = settings,
                 .game = openings_start_game(&director->openings, fixture->opening, &error),
                 .abandon = &director->stopped,
                 .line = {.game = fixture->game + 1,
                          .round = plan_round_of(&settings->plan, fixture->game) + 1,
                          .date = date,
                          .seed = game_seed(settings->seed, fixture->game),
                          .rules = settings->rules}};
    BoutState state = BOUT_FAILED;
    if (bout.game) {
        seat(&bout, players, fixture);
        state = referee_play(&bout, &error);
    }
    if (state == BOUT_FINISHED)
        director_record(director, &bout);
    else if (state == BOUT_FAILED)
        director_stop(director, &error);
    bout_destroy(&bout);
}

void board_run(Director *director) {
    const Settings *settings = director->settings;
    Player players[MAX_ENGINES];
    int count = settings->plan.engine_count;
    for (int engine = 0; engine < count; engine++)
        players[engine] =
            (Player){.settings = &settings->engines[engine],
                     .rules = settings->rules,
                     .tap = {&director->archive.log, settings->plan.names[engine], 0}};
    for (Fixture fixture; director_next_game(director, &fixture);)
        play(director, players, &fixture);
    for (int engine = 0; engine < count; engine++)
        player_stop(&players[engine]);
}
