/* The search on each vector path, and the search and perft on two threads. */
#include "benchmarks/speed/parts.h"
#include "search/searcher.h"
#include "src/perft/perft.h"

/* A lap's nodes or time are shared out among the workload's positions. */
enum { HASH_MIB = 16, LAP_NODES = 60000, LAP_MILLISECONDS = 1200, PERFT_DEPTH = 4 };

typedef struct {
    const Workload *workload;
    Searcher *searcher;
} Trial;

static uint64_t search_all(const Trial *trial, SearchLimits limits, SimdPath path, int threads) {
    SearchSettings settings = {.path = path, .threads = threads, .multi_pv = 1, .level = MAX_LEVEL};
    uint64_t nodes = 0;
    for (int index = 0; index < trial->workload->count; index++) {
        searcher_clear(trial->searcher);
        nodes += searcher_run(trial->searcher, game_position(trial->workload->games[index]),
                              &limits, &settings, &(SearchSignals){0}, (SearchListener){0})
                     .nodes;
    }
    return nodes;
}

static uint64_t search_on_path(void *context, int path) {
    const Trial *trial = context;
    return search_all(trial, (SearchLimits){.nodes = LAP_NODES / trial->workload->count}, path, 1);
}

static uint64_t search_with_helpers(void *context, int helpers) {
    const Trial *trial = context;
    SearchLimits limits = {.has_move_time = true,
                           .move_time_ms = LAP_MILLISECONDS / trial->workload->count};
    return search_all(trial, limits, simd_best(), 1 + helpers);
}

static uint64_t count_with_helpers(void *context, int helpers) {
    const Workload *workload = ((const Trial *)context)->workload;
    PerftParams params = {.depth = PERFT_DEPTH, .threads = 1 + helpers};
    uint64_t leaves = 0;
    for (int index = 0; index < workload->count; index++) {
        params.position = game_position(workload->games[index]);
        leaves += perft_run(&params);
    }
    return leaves;
}

static bool compare_paths(Trial *trial) {
    double rates[SIMD_PATHS];
    if (!race_run(search_on_path, trial, (int)simd_best() + 1, PROCESSOR_TIME, rates))
        return false;
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        race_print((Row){"Search against `portable`", trial->workload->name, simd_name(path),
                         "thousand nodes/s", rates[path] / 1e3, rates[SIMD_PORTABLE] / 1e3});
    return true;
}

static bool compare_threads(Trial *trial) {
    double leaves[2];
    double nodes[2];
    if (!race_run(count_with_helpers, trial, 2, WALL_TIME, leaves) ||
        !race_run(search_with_helpers, trial, 2, WALL_TIME, nodes))
        return false;
    race_print((Row){"Perft, two threads against one", trial->workload->name,
                     simd_name(simd_best()), "million leaves/s", leaves[1] / 1e6, leaves[0] / 1e6});
    race_print((Row){"Search, two threads against one", trial->workload->name,
                     simd_name(simd_best()), "thousand nodes/s", nodes[1] / 1e3, nodes[0] / 1e3});
    return true;
}

static bool measure(bool (*compare)(Trial *), const Workload *workload, Error *error) {
    Searcher *searcher = heap_check(searcher_create(HASH_MIB));
    bool ok = compare(&(Trial){workload, searcher});
    searcher_destroy(searcher);
    return ok || error_set(error, "a search or a perft counted nothing");
}

bool measure_search(const Workload *workload, Error *error) {
    return measure(compare_paths, workload, error);
}

bool measure_threads(const Workload *workload, Error *error) {
    return measure(compare_threads, workload, error);
}
