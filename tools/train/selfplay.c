#include "tools/train/selfplay.h"

#include "src/platform/append_file.h"
#include "src/platform/memory.h"
#include "src/platform/thread.h"
#include "tools/train/branches.h"
#include "tools/train/meter.h"
#include "tools/train/openings.h"
#include "tools/train/paces.h"
#include "tools/train/players.h"

enum { SIEGE_PERCENT = 20 };

typedef struct {
    const SelfPlay *settings;
    Players *players; /* for each thread */
    Mutex lock;       /* for all below */
    Text *records;    /* of the games that have ended and wait for those before them */
    int written;
    AppendFile file;
    Meter meter;
    SelfPlayResult result;
    atomic_bool failed;
    Error *error;
} SelfPlayRun;

static void record_game(SelfPlayRun *run, int number, Text bytes, int result, int turns) {
    mutex_lock(&run->lock);
    run->result.wins += result > 0;
    run->result.draws += result == 0;
    run->result.losses += result < 0;
    run->result.turns += turns;
    run->records[number] = bytes;
    while (!run->failed && run->written < run->settings->games &&
           run->records[run->written].length) {
        Text *record = &run->records[run->written++];
        run->failed = !append_file_add_bytes(&run->file, text_span(record), run->error);
        text_destroy(record);
        meter_show(&run->meter, run->written, run->result.turns);
    }
    mutex_unlock(&run->lock);
}

static void play_numbered_game(void *context, int thread, int index) {
    SelfPlayRun *run = context;
    const SelfPlay *settings = run->settings;
    if (run->failed)
        return;
    Players *players = &run->players[thread];
    int number = settings->first + index;
    Side own = (Side)(number % SIDES);
    bool paired = settings->net != settings->opponent;
    /* Two games in a row have the same start if the nets differ, and in a siege. */
    players->random = (Random){settings->seed + random_mix((uint64_t)number / 2)};
    bool siege = random_below(&players->random, 100) < SIEGE_PERCENT;
    if (!paired && !siege)
        players->random.state += (uint64_t)number % 2;
    PlayedGame game = {.kind = siege ? GAME_SIEGE : GAME_FROM_OPENING};
    opening_choose(&players->random, &game);
    const Net *nets[SIDES];
    nets[own] = settings->net;
    nets[side_other(own)] = settings->opponent;
    if (siege) {
        players->besieger = *nets[game.start.turn.side];
        paces_nudge(&players->besieger, &game, number % 2);
        nets[game.start.turn.side] = &players->besieger;
    }
    players_seat(players, NORTH, nets[NORTH], nets[SOUTH]);
    players_practise(players, &game, settings->nodes);
    Text bytes = {0};
    games_write(&bytes, &game);
    int turns = game.count;
    PlayedGame branch;
    for (int count = 0; count < settings->branches; count++)
        if (branch_choose(&game, &players->random, &branch)) {
            players_practise(players, &branch, settings->nodes);
            games_write(&bytes, &branch);
            turns += branch.count;
        }
    record_game(run, number, bytes, games_result(&game, own), turns);
}

bool selfplay_run(const SelfPlay *settings, const char *path, Team *team, SelfPlayResult *result,
                  Error *error) {
    SelfPlayRun run = {.settings = settings, .written = settings->first, .error = error};
    if (!append_file_open(&run.file, path, error))
        return false;
    run.records = memory_aligned(settings->games, sizeof *run.records);
    run.players = players_create(team_size(team));
    run.meter = meter_start("playing", settings->first, settings->games);
    mutex_init(&run.lock);
    team_run(team, settings->games - settings->first, play_numbered_game, &run);
    mutex_destroy(&run.lock);

    *result = run.result;
    bool played = !run.failed && append_file_sync(&run.file, error);
    for (int number = run.written; number < settings->games; number++)
        text_destroy(&run.records[number]);
    players_destroy(run.players, team_size(team));
    memory_free(run.records);
    append_file_close(&run.file);
    return played;
}
