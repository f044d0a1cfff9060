/* Perft on each vector path against the reference. */
#include "src/perft/perft.h"
#include "benchmarks/speed/parts.h"
#include "tests/reference/reference.h"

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

static bool measure(Count count, const char *title, Error *error) {
    int reference = (int)simd_best() + 1;
    double rates[SIMD_PATHS + 1];
    if (!race_run(count_leaves, &count, reference + 1, PROCESSOR_TIME, rates))
        return error_set(error, "%s: the counts differ", title);
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        race_print((Row){title, count.workload->name, simd_name(path), "million leaves/s",
                         rates[path] / 1e6, rates[reference] / 1e6});
    return true;
}

bool measure_perft(const Workload *workload, Error *error) {
    return measure((Count){.workload = workload, .depth = 3}, "Bulk perft against the reference",
                   error) &&
           measure((Count){.workload = workload, .plays_leaves = true, .depth = 2},
                   "Playing every leaf against the reference", error);
}
