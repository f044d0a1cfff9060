/* Keeping the networks up to date against tracing them afresh, in games that the search plays. */
#include "benchmarks/speed/parts.h"
#include "search/search.h"

enum { TURNS = 60, NODES = 300 };
enum { UPDATING, REBUILDING_TOO, RUNNERS };

typedef struct {
    Workload played;
    const GameKernel *kernel;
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

/* Rebuilding follows each action on the same position, which keeps it in the cache for both. */
static uint64_t follow_games(void *context, int runner) {
    const Replay *replay = context;
    uint64_t steps = 0;
    for (int index = 0; index < replay->played.count; index++) {
        const Game *game = replay->played.games[index];
        Position position = *game_first_position(game);
        for (size_t step = 0; step < game_step_count(game); step++, steps++) {
            replay->kernel->play(&position, game_steps(game)[step]);
            if (runner == REBUILDING_TOO)
                replay->kernel->rebuild_network(&position);
        }
    }
    return steps;
}

static void compare_on_path(Replay *replay, SimdPath path) {
    replay->kernel = game_kernel(path);
    double rates[RUNNERS];
    if (!race_run(follow_games, replay, RUNNERS, PROCESSOR_TIME, rates))
        return;
    double rebuilding = 1 / (1 / rates[REBUILDING_TOO] - 1 / rates[UPDATING]);
    race_print((Row){"Network update against recomputation", "self-play", simd_name(path),
                     "million actions/s", rates[UPDATING] / 1e6, rebuilding / 1e6,
                     path == simd_best() ? "3" : NULL});
}

bool measure_network(const Workload workloads[WORKLOADS], Error *error) {
    (void)workloads;
    Replay replay = {0};
    Searcher *searcher = searcher_create(1);
    bool ok = (searcher || error_set(error, "out of memory")) &&
              workload_read(&replay.played, "data/openings.txt", error);
    for (int index = 0; ok && index < replay.played.count; index++)
        ok = play_out(searcher, replay.played.games[index], error);
    for (SimdPath path = SIMD_PORTABLE; ok && path <= simd_best(); path++)
        compare_on_path(&replay, path);
    searcher_destroy(searcher);
    workload_destroy(&replay.played);
    return ok;
}
