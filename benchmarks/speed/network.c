/* Keeping the networks up to date against tracing them afresh, in games that the search plays. */
#include "benchmarks/speed/parts.h"
#include "search/searcher.h"

enum { TURNS = 60, NODES = 300, MOST_STEPS = WORKLOAD_GAMES * TURNS * (MOVES_PER_TURN + 1) };
enum { UPDATING, REBUILDING, RUNNERS };

typedef struct {
    Workload played;
    Position *positions; /* after each step of each game */
    size_t steps;
} Replay;

static bool play_out(Searcher *searcher, Game *game, Error *error) {
    const SearchSettings settings = {
        .path = simd_best(), .threads = 1, .multi_pv = 1, .level = MAX_LEVEL};
    for (int turn = 0; turn < TURNS && !outcome_is_over(game_outcome(game)); turn++) {
        SearchReport report =
            searcher_run(searcher, game_position(game), &(SearchLimits){.nodes = NODES}, &settings,
                         &(SearchSignals){0}, (SearchListener){0});
        Refusal refusal;
        if (!game_play(game, report.line.turns[0].actions, report.line.turns[0].count, &refusal))
            return error_set(error, "the search's turn was refused: %s", refusal.reason);
    }
    return true;
}

static void keep_positions(Replay *replay, const Game *game) {
    Position position = *game_first_position(game);
    for (size_t step = 0; step < game_step_count(game); step++) {
        game_kernel(simd_best())->play(&position, game_steps(game)[step]);
        replay->positions[replay->steps++] = position;
    }
}

static uint64_t follow_games(void *context, int runner) {
    Replay *replay = context;
    const GameKernel *kernel = game_kernel(simd_best());
    for (size_t step = 0; runner == REBUILDING && step < replay->steps; step++)
        kernel->rebuild_network(&replay->positions[step]);
    for (int index = 0; runner == UPDATING && index < replay->played.count; index++) {
        const Game *game = replay->played.games[index];
        Position position = *game_first_position(game);
        for (size_t step = 0; step < game_step_count(game); step++)
            kernel->play(&position, game_steps(game)[step]);
    }
    return replay->steps;
}

bool measure_network(const Workload workloads[WORKLOADS], Error *error) {
    (void)workloads;
    Replay replay = {.positions = aligned_alloc(alignof(Position), MOST_STEPS * sizeof(Position))};
    Searcher *searcher = searcher_create(1);
    bool ok = replay.positions && searcher;
    if (!ok)
        error_set(error, "out of memory");
    ok = ok && workload_read(&replay.played, "data/openings.txt", error);
    for (int index = 0; ok && index < replay.played.count; index++) {
        ok = play_out(searcher, replay.played.games[index], error);
        keep_positions(&replay, replay.played.games[index]);
    }
    double rates[RUNNERS];
    if (ok && race_run(follow_games, &replay, RUNNERS, PROCESSOR_TIME, rates))
        race_print((Row){"Network update against recomputation", "self-play",
                         simd_name(simd_best()), "million actions/s", rates[UPDATING] / 1e6,
                         rates[REBUILDING] / 1e6, "3"});
    searcher_destroy(searcher);
    workload_destroy(&replay.played);
    free(replay.positions);
    return ok;
}
