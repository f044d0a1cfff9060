#include "tools/train/selfplay.h"

#include "src/platform/append_file.h"
#include "src/platform/memory.h"
#include "src/platform/thread.h"
#include "tools/train/branches.h"
#include "tools/train/openings.h"
#include "tools/train/parallel.h"
#include "tools/train/players.h"

typedef struct {
    const SelfPlay *settings;
    uint64_t seed;
    Players *players; /* for each thread */
    Mutex lock;       /* for all below */
    Text *records;    /* of the games that have ended and wait for those before them */
    int written;
    AppendFile file;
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
    for (; !run->failed && run->written < run->settings->games; run->written++) {
        Text *record = &run->records[run->written];
        if (!record->length)
            break;
        run->failed = !append_file_add_bytes(&run->file, text_span(record), run->error);
        text_destroy(record);
    }
    mutex_unlock(&run->lock);
}

static void play_numbered_game(void *context, int thread, int number) {
    SelfPlayRun *run = context;
    if (run->failed)
        return;
    Players *players = &run->players[thread];
    PlayedGame game = {0};
    Side own = (Side)(number % SIDES);
    players->random = (Random){run->seed + random_mix((uint64_t)number / SIDES)};
    opening_choose(&players->random, &game.start, &game.rules);
    searcher_set_net(players->searchers[own], run->settings->net);
    searcher_set_net(players->searchers[side_other(own)], run->settings->opponent);
    /* Or else a net would play the same game twice against itself. */
    if (run->settings->net == run->settings->opponent)
        players->random.state += random_mix(own);
    players_play(players, &game, run->settings->nodes);
    Text bytes = {0};
    games_write(&bytes, &game);
    int turns = game.count;
    PlayedGame branch;
    for (int count = 0; count < run->settings->branches; count++)
        if (branch_choose(&game, &players->random, &branch)) {
            players_play(players, &branch, run->settings->nodes);
            games_write(&bytes, &branch);
            turns += branch.count;
        }
    record_game(run, number, bytes, games_result(&game, own), turns);
}

bool selfplay_run(const SelfPlay *settings, const char *path, SelfPlayResult *result,
                  Error *error) {
    SelfPlayRun run = {.settings = settings, .error = error};
    if (!append_file_open(&run.file, path, error))
        return false;
    run.seed = random_mix(random_mix(settings->seed) + (uint64_t)append_file_size(&run.file));
    run.records = calloc(settings->games, sizeof *run.records);
    run.players = memory_zeroed(alignof(Players), settings->threads * sizeof *run.players);
    bool ready = run.records && run.players;
    for (int index = 0; ready && index < SIDES * settings->threads; index++)
        ready = (run.players[index / SIDES].searchers[index % SIDES] = searcher_create(1)) != NULL;
    mutex_init(&run.lock);
    if (ready)
        parallel_for(settings->threads, settings->games, play_numbered_game, &run);
    mutex_destroy(&run.lock);

    *result = run.result;
    bool played = ready ? !run.failed && append_file_sync(&run.file, error)
                        : error_set(error, "out of memory");
    for (int index = 0; run.players && index < SIDES * settings->threads; index++)
        searcher_destroy(run.players[index / SIDES].searchers[index % SIDES]);
    for (int number = run.written; run.records && number < settings->games; number++)
        text_destroy(&run.records[number]);
    memory_free(run.players);
    free(run.records);
    append_file_close(&run.file);
    return played;
}
