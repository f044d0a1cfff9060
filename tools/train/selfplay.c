#include "tools/train/selfplay.h"

#include "search/score.h"
#include "search/search.h"
#include "search/tactics/raids.h"
#include "src/platform/append_file.h"
#include "src/platform/memory.h"
#include "src/platform/thread.h"
#include "tools/train/branches.h"
#include "tools/train/openings.h"
#include "tools/train/parallel.h"
#include "tools/train/replay.h"

enum {
    EXPLORING_PERCENT = 4,
    MOST_QUIET_TURNS = 50,  /* without a loss, after which a game is broken off */
    RESIGNING_PERCENT = 50, /* of the games; the rest teach how to finish */
    RAID_EFFORT = 40000
};

SIMD_DISPATCH(raids_find_win)

typedef struct {
    Replay replay;
    Searcher *searchers[SIDES];
    Random random;
    PlayedGame whole, branch;
} Players;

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

static SearchReport think(Players *players, int nodes, int level, int quiet_turns) {
    SearchSettings settings = {.path = simd_best(),
                               .threads = 1,
                               .multi_pv = 1,
                               .level = level,
                               .seed = random_next(&players->random),
                               .quiet_turns = quiet_turns};
    return searcher_run(players->searchers[players->replay.position.turn.side],
                        &players->replay.position, &(SearchLimits){.nodes = (uint64_t)nodes},
                        &settings, &(SearchSignals){false, false}, (SearchListener){0});
}

/* The search only ever chooses positions that it likes, so now and then a weak turn shows what the
 * others are worth. */
static PlayedTurn search_turn(Players *players, int nodes, int quiet_turns) {
    SearchReport report = think(players, nodes, MAX_LEVEL, quiet_turns);
    PlayedTurn turn = {plan_empty(), (int16_t)report.raw_score,
                       !report.mate && random_below(&players->random, 100) < EXPLORING_PERCENT};
    if (turn.explored)
        report = think(players, nodes, random_below(&players->random, MAX_LEVEL / 2), quiet_turns);
    for (int index = 0; index < report.line.turns[0].count; index++)
        turn.plan = plan_with(turn.plan, report.line.turns[0].actions[index]);
    return turn;
}

/* A short search misses most forced wins, and the net would learn that raids are harmless. A side
 * that is behind seldom has one, and to one that is far ahead it adds little. */
static RaidResult find_win(Players *players, const PlayedGame *game) {
    int lead = game->count ? -game->turns[game->count - 1].score : 0;
    RaidQuery query = {
        .max_turns = RAID_MAX_TURNS, .effort = RAID_EFFORT, .seed = random_next(&players->random)};
    return lead < 0 || (lead > RESIGNING_SCORE && !score_is_decided(lead))
               ? (RaidResult){0}
               : raids_find_win_on[simd_best()](&players->replay.position, query);
}

/* Returns the turn's score. */
static int play_turn(Players *players, PlayedGame *game, int nodes, int quiet_turns) {
    RaidResult win = find_win(players, game);
    PlayedTurn *turn = &game->turns[game->count++];
    *turn = win.turns ? (PlayedTurn){win.line[0], (int16_t)(SCORE_WIN + 1 - 2 * win.turns), false}
                      : search_turn(players, nodes, quiet_turns);
    turn->plan = replay_turn(&players->replay, turn->plan);
    return turn->score;
}

static int pieces_of(const Position *position) {
    const Army *armies = position->armies;
    return bits_count(armies[NORTH].alive) + bits_count(armies[SOUTH].alive) +
           armies[NORTH].arsenal_count + armies[SOUTH].arsenal_count;
}

static void play_game(Players *players, PlayedGame *game, int nodes) {
    const Position *position = &players->replay.position;
    replay_start(&players->replay, game);
    int most_turns = game->branch ? BRANCH_TURNS : MAX_GAME_TURNS;
    bool may_resign = !game->branch && random_below(&players->random, 100) < RESIGNING_PERCENT;
    /* How soon each side starts to advance, so that both attack and defence are learnt. */
    int quiet_turns[SIDES] = {0};
    for (Side side = NORTH; side <= SOUTH; side++)
        quiet_turns[side] = random_below(&players->random, 24);
    int quiet = 0;
    int lopsided = 0;
    game->count = 0;
    while (!outcome_is_over(position->outcome) && game->count < most_turns &&
           quiet < MOST_QUIET_TURNS && !(may_resign && lopsided > SIDES)) {
        int pieces = pieces_of(position);
        int score = play_turn(players, game, nodes, quiet_turns[position->turn.side]);
        lopsided = abs(score) >= RESIGNING_SCORE ? lopsided + 1 : 0;
        quiet = pieces_of(position) == pieces ? quiet + 1 : 0;
    }
}

static void record_game(SelfPlayRun *run, int number, Text bytes, int result, int turns) {
    mutex_lock(&run->lock);
    run->result.wins += result > 0;
    run->result.draws += result == 0;
    run->result.losses += result < 0;
    run->result.turns += turns;
    run->records[number] = bytes;
    for (; !run->failed && run->written < run->settings->games; run->written++) {
        Text *record = &run->records[run->written];
        if (!record->length && !record->failed)
            break;
        run->failed = record->failed
                          ? !error_set(run->error, "out of memory")
                          : !append_file_add_bytes(&run->file, text_span(record), run->error);
        text_destroy(record);
    }
    mutex_unlock(&run->lock);
}

static void play_numbered_game(void *context, int thread, int number) {
    SelfPlayRun *run = context;
    if (run->failed)
        return;
    Players *players = &run->players[thread];
    PlayedGame *game = &players->whole;
    Side own = (Side)(number % SIDES);
    players->random = (Random){run->seed + random_mix((uint64_t)number / SIDES)};
    opening_choose(&players->random, &game->start, &game->rules);
    searcher_set_net(players->searchers[own], run->settings->net);
    searcher_set_net(players->searchers[side_other(own)], run->settings->opponent);
    /* Or else a net would play the same game twice against itself. */
    if (run->settings->net == run->settings->opponent)
        players->random.state += random_mix(own);
    play_game(players, game, run->settings->nodes);
    Text bytes = {0};
    games_write(&bytes, game);
    int turns = game->count;
    for (int count = 0; count < run->settings->branches; count++)
        if (branch_choose(game, &players->random, &players->branch)) {
            play_game(players, &players->branch, run->settings->nodes);
            games_write(&bytes, &players->branch);
            turns += players->branch.count;
        }
    record_game(run, number, bytes, games_result(game, own), turns);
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
