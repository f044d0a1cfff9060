/* Searches the positions of the input as `bench` does, and counts perft 3 from them. Prints a line
 * for each vector path: its name, the nodes and the leaves. */
#include "protocol/jobs/bench_positions.h"
#include "search/search.h"
#include "src/game/kernel.h"
#include "tests/slow/emulated/case.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    Searcher *searcher = searcher_create(BENCH_HASH_MIB);
    if (!searcher)
        return EXIT_FAILURE;
    uint64_t nodes[SIMD_PATHS] = {0};
    uint64_t leaves[SIMD_PATHS] = {0};
    for (Case given; fread(&given, sizeof given, 1, stdin) == 1;) {
        Map map;
        Position position;
        position_init(&position, &map, &given.setup, given.rules);
        for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++) {
            SearchSettings settings = {
                .path = path, .threads = 1, .multi_pv = 1, .level = MAX_LEVEL};
            searcher_clear(searcher);
            nodes[path] += searcher_run(searcher, &position, &(SearchLimits){.depth = BENCH_DEPTH},
                                        &settings, &(SearchSignals){0}, (SearchListener){0})
                               .nodes;
            leaves[path] += game_kernel(path)->perft(&position, 3, NULL);
        }
    }
    searcher_destroy(searcher);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        printf("%s %" PRIu64 " %" PRIu64 "\n", simd_name(path), nodes[path], leaves[path]);
    return EXIT_SUCCESS;
}
