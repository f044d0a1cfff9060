/* The speeds of perft and the search; docs/performance.md has the method. An argument chooses one
 * part. */
#include "benchmarks/support/race.h"
#include "search/searcher.h"
#include "src/base/integer.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/perft/perft.h"
#include "src/platform/file.h"
#include "tests/reference/reference.h"

#include <stdio.h>

enum { WORKLOAD_GAMES = 12 };

/* The positions that a speed is measured from, under the standard rules. */
typedef struct {
    const char *name;
    int count;
    Game *games[WORKLOAD_GAMES];
    Searcher *searcher;
} Workload;

/* Perft on each vector path against the reference. */

typedef struct {
    const Workload *workload;
    bool plays_leaves;
    int depth;
    uint64_t leaves;
} Count;

static uint64_t reference_playing_leaves(const Reference *game, int depth) {
    if (depth == 0)
        return 1;
    ActionList list;
    reference_list_actions(game, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++) {
        Reference next = *game;
        reference_play(&next, list.actions[index]);
        /* Nothing reads a leaf, so the compiler could otherwise leave it unplayed. */
        __asm__ volatile("" : : "r"(&next) : "memory");
        total += reference_playing_leaves(&next, depth - 1);
    }
    return total;
}

static uint64_t count_by_reference(const Count *count, const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    Reference reference;
    reference_init(&reference, &setup, position->rules);
    return (count->plays_leaves ? reference_playing_leaves : reference_perft)(&reference,
                                                                              count->depth);
}

/* The runners are the paths, then the reference. The lap fails if it counts unlike the first. */
static uint64_t count_leaves(void *context, int runner) {
    Count *count = context;
    uint64_t leaves = 0;
    for (int index = 0; index < count->workload->count; index++) {
        const Position *position = game_position(count->workload->games[index]);
        if (runner > (int)simd_best()) {
            leaves += count_by_reference(count, position);
            continue;
        }
        game_set_path(count->workload->games[index], runner);
        leaves += (count->plays_leaves ? position_perft_playing_leaves
                                       : position_perft)(position, count->depth);
    }
    if (!count->leaves)
        count->leaves = leaves;
    return leaves == count->leaves ? leaves : 0;
}

static bool measure_count(Count count, const char *title, Error *error) {
    int reference = (int)simd_best() + 1;
    double rates[SIMD_PATHS + 1];
    if (!race_run(count_leaves, &count, reference + 1, PROCESSOR_TIME, rates))
        return error_set(error, "%s: the counts differ", title);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        race_print((Row){title, count.workload->name, simd_name(path), "million leaves/s",
                         rates[path] / 1e6, rates[reference] / 1e6});
    return true;
}

static bool measure_perft(Workload *workload, Error *error) {
    return measure_count((Count){.workload = workload, .depth = 3},
                         "Bulk perft against the reference", error) &&
           measure_count((Count){.workload = workload, .plays_leaves = true, .depth = 2},
                         "Playing every leaf against the reference", error);
}

/* The search on each vector path, and the search and perft on two threads. */

/* A lap's nodes or time are shared out among the workload's positions. */
enum { HASH_MIB = 16, LAP_NODES = 60000, LAP_MILLISECONDS = 1200, PERFT_DEPTH = 4 };

static uint64_t search_all(const Workload *workload, SearchLimits limits, SimdPath path,
                           int threads) {
    SearchSettings settings = {.path = path, .threads = threads, .multi_pv = 1, .level = MAX_LEVEL};
    uint64_t nodes = 0;
    for (int index = 0; index < workload->count; index++) {
        searcher_clear(workload->searcher);
        nodes += searcher_run(workload->searcher, game_position(workload->games[index]), &limits,
                              &settings, &(SearchSignals){0}, (SearchListener){0})
                     .nodes;
    }
    return nodes;
}

static uint64_t search_on_path(void *context, int path) {
    const Workload *workload = context;
    return search_all(workload, (SearchLimits){.nodes = LAP_NODES / workload->count}, path, 1);
}

static uint64_t search_with_helpers(void *context, int helpers) {
    const Workload *workload = context;
    SearchLimits limits = {.has_move_time = true,
                           .move_time_ms = LAP_MILLISECONDS / workload->count};
    return search_all(workload, limits, simd_best(), 1 + helpers);
}

static uint64_t count_with_helpers(void *context, int helpers) {
    const Workload *workload = context;
    PerftParams params = {.depth = PERFT_DEPTH, .threads = 1 + helpers};
    uint64_t leaves = 0;
    for (int index = 0; index < workload->count; index++) {
        params.position = game_position(workload->games[index]);
        leaves += perft_run(&params);
    }
    return leaves;
}

static bool measure_search(Workload *workload, Error *error) {
    double rates[SIMD_PATHS];
    if (!race_run(search_on_path, workload, (int)simd_best() + 1, PROCESSOR_TIME, rates))
        return error_set(error, "a search counted nothing");
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        race_print((Row){"Search against `portable`", workload->name, simd_name(path),
                         "thousand nodes/s", rates[path] / 1e3, rates[SIMD_PORTABLE] / 1e3});
    return true;
}

static bool measure_threads(Workload *workload, Error *error) {
    double leaves[2];
    double nodes[2];
    if (!race_run(count_with_helpers, workload, 2, WALL_TIME, leaves) ||
        !race_run(search_with_helpers, workload, 2, WALL_TIME, nodes))
        return error_set(error, "a search or a perft counted nothing");
    race_print((Row){"Perft, two threads against one", workload->name, simd_name(simd_best()),
                     "million leaves/s", leaves[1] / 1e6, leaves[0] / 1e6});
    race_print((Row){"Search, two threads against one", workload->name, simd_name(simd_best()),
                     "thousand nodes/s", nodes[1] / 1e3, nodes[0] / 1e3});
    return true;
}

/* What becomes of the search's work on many threads. It is counted in nodes, so it needs no more
 * processors than the machine has. */

enum { NODES_PER_THREAD = 20000, MOST_POSITIONS = 3 };

/* The percentage of the nodes that went into jobs of each fate. */
static void count_jobs(Searcher *searcher, const Workload *workload, int threads,
                       double shares[JOB_FATES]) {
    SearchSettings settings = {
        .path = simd_best(), .threads = threads, .multi_pv = 1, .level = MAX_LEVEL};
    SearchLimits limits = {.nodes = (uint64_t)threads * NODES_PER_THREAD};
    int positions = int_min(workload->count, MOST_POSITIONS);
    for (int index = 0; index < positions; index++) {
        searcher_clear(searcher);
        SearchReport report = searcher_run(searcher, game_position(workload->games[index]), &limits,
                                           &settings, &(SearchSignals){0}, (SearchListener){0});
        for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++)
            shares[fate] +=
                100.0 * (double)report.job_nodes[fate] / (double)report.nodes / positions;
    }
}

static bool measure_jobs(Workload *workload, Error *error) {
    (void)error;
    static const char *const fates[JOB_FATES] = {"used", "repeated", "outdated", "abandoned"};
    double alone[JOB_FATES] = {0};
    count_jobs(workload->searcher, workload, 1, alone);
    for (int threads = 16; threads <= 64; threads *= 4) {
        double shares[JOB_FATES] = {0};
        count_jobs(workload->searcher, workload, threads, shares);
        for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++) {
            char measure[64];
            snprintf(measure, sizeof measure, "Work %s, %d threads against one", fates[fate],
                     threads);
            race_print((Row){measure, workload->name, simd_name(simd_best()), "% of nodes",
                             shares[fate], alone[fate]});
        }
    }
    return true;
}

static const struct {
    const char *name;
    bool (*measure)(Workload *workload, Error *error);
} PARTS[] = {{"perft", measure_perft},
             {"search", measure_search},
             {"threads", measure_threads},
             {"jobs", measure_jobs}};

static bool read_positions(Workload *workload, const char *path, Error *error) {
    SCOPED(Text) file = {0};
    bool ok = file_read_text(path, MEBIBYTE, &file, error);
    Span rest = text_span(&file);
    Span line;
    while (ok && workload->count < WORKLOAD_GAMES && span_next_word(&rest, "\r\n", &line)) {
        if (line.start[0] == '#')
            continue;
        Game *game = kfen_read(line, rules_of_preset(PRESET_STANDARD), error);
        workload->games[workload->count++] = game;
        ok = game != NULL;
    }
    return ok;
}

int main(int count, char **words) {
    Searcher *searcher = heap_check(searcher_create(HASH_MIB));
    Workload start = {"`startpos`", 1, {deployment_start_game((RuleChoice){0})}, searcher};
    Workload middle = {"middle games", .searcher = searcher};
    Error error;
    bool ok = read_positions(&middle, "data/positions.txt", &error);
    int measured = 0;
    for (size_t part = 0; ok && part < sizeof PARTS / sizeof *PARTS; part++) {
        if (count > 1 && strcmp(words[1], PARTS[part].name) != 0)
            continue;
        if (!measured++)
            race_print_heading();
        ok = PARTS[part].measure(&start, &error) && PARTS[part].measure(&middle, &error);
    }
    ok = ok && (measured || error_set(&error, "the parts are perft, search, threads and jobs"));
    if (!ok)
        fprintf(stderr, "speed benchmark: %s\n", error.message);
    searcher_destroy(searcher);
    game_destroy(start.games[0]);
    for (int index = 0; index < middle.count; index++)
        game_destroy(middle.games[index]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
