#include "protocol/bench.h"

#include "protocol/bench_positions.h"
#include "protocol/info.h"
#include "search/searcher.h"
#include "src/notation/kfen.h"
#include "src/platform/clock.h"

#include <inttypes.h>

typedef struct {
    Writer *writer;
    Searcher *searcher;
    SearchSettings settings;
    SearchSignals *signals;
    uint64_t nodes;
} Bench;

static bool search_position(Bench *bench, const BenchPosition *entry, Error *error) {
    Game *game = kfen_read(span_of(entry->kfen), rules_of_preset(entry->preset), error);
    if (!game)
        return false;
    searcher_clear(bench->searcher);
    SearchReport report =
        searcher_run(bench->searcher, game_position(game), &(SearchLimits){.depth = BENCH_DEPTH},
                     &bench->settings, bench->signals, (SearchListener){0});
    game_destroy(game);
    if (atomic_load(&bench->signals->stop) || writer_failure(bench->writer))
        return error_set(error, "Stopped: bench did not finish");
    writer_line(bench->writer, "%-8s %-24s %9" PRIu64 " nodes", rules_preset_name(entry->preset),
                entry->name, report.nodes);
    bench->nodes += report.nodes;
    return true;
}

bool bench_run(Writer *writer, SimdPath path, SearchSignals *signals, Error *error) {
    Bench bench = {.writer = writer,
                   .searcher = heap_check(searcher_create(BENCH_HASH_MIB)),
                   .settings = {.path = path, .threads = 1, .multi_pv = 1, .level = MAX_LEVEL},
                   .signals = signals};
    int64_t start = clock_milliseconds();
    bool complete = true;
    for (int index = 0; complete && index < BENCH_POSITION_COUNT; index++)
        complete = search_position(&bench, &BENCH_POSITIONS[index], error);
    int64_t time_ms = clock_milliseconds() - start;
    searcher_destroy(bench.searcher);
    if (complete)
        writer_line(writer,
                    "Vector path: %s\nTotal time (ms): %" PRId64 "\nNodes/second: %" PRIu64
                    "\nNodes searched: %" PRIu64,
                    simd_name(path), time_ms, info_nodes_per_second(bench.nodes, time_ms),
                    bench.nodes);
    return complete;
}
