/* What becomes of the search's work on many threads. It is counted in nodes, so it needs no more
 * processors than the machine has. */
#include "benchmarks/speed/parts.h"
#include "search/searcher.h"
#include "src/base/integer.h"

#include <stdio.h>

enum { HASH_MIB = 16, NODES_PER_THREAD = 20000, MOST_POSITIONS = 3 };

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

bool measure_jobs(const Workload *workload, Error *error) {
    (void)error;
    static const char *const fates[JOB_FATES] = {"used", "repeated", "outdated", "abandoned"};
    Searcher *searcher = heap_check(searcher_create(HASH_MIB));
    double alone[JOB_FATES] = {0};
    count_jobs(searcher, workload, 1, alone);
    for (int threads = 16; threads <= 64; threads *= 4) {
        double shares[JOB_FATES] = {0};
        count_jobs(searcher, workload, threads, shares);
        for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++) {
            char measure[64];
            snprintf(measure, sizeof measure, "Work %s, %d threads against one", fates[fate],
                     threads);
            race_print((Row){measure, workload->name, simd_name(simd_best()), "% of nodes",
                             shares[fate], alone[fate]});
        }
    }
    searcher_destroy(searcher);
    return true;
}
