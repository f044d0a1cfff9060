#include "src/perft/perft.h"

#include "src/game/board.h"
#include "src/platform/thread.h"

SIMD_DISPATCH(walk_count)
SIMD_DISPATCH(walk_playing_leaves)

enum { MAX_HELPERS = 255 };

/* Below these depths there is too little work to start a thread, or to split a first action. */
enum { THREADED_DEPTH = 3, SPLIT_DEPTH = 4 };

/* The replies to each first action are split into slices, and a job is one slice. So the threads
 * stay busy however few the first actions are, and the counts come in nearly in order. */
typedef struct {
    const PerftParams *params;
    ActionList list;
    int slices;
    atomic_int next_job;
    Mutex mutex; /* for all below */
    uint64_t counts[MAX_ACTIONS];
    int slices_done[MAX_ACTIONS];
    int reported;
    uint64_t total;
    bool ended;
} PerftShared;

static uint64_t count_after(const PerftParams *params, const Position *parent, Action action,
                            int depth) {
    Position position = *parent;
    position_play(&position, action);
    return walk_count_on[position.map->path](&position, depth - 1, params);
}

static uint64_t count_slice(const PerftShared *shared, Action action, int slice) {
    const PerftParams *params = shared->params;
    if (shared->slices == 1)
        return count_after(params, params->position, action, params->depth);
    Position child = *params->position;
    position_play(&child, action);
    ActionList replies;
    position_legal_actions(&child, &replies);
    uint64_t count = 0;
    for (int index = slice; index < replies.count && count != PERFT_OVERFLOW;
         index += shared->slices)
        count = perft_add(count,
                          count_after(params, &child, replies.actions[index], params->depth - 1));
    return count;
}

/* False if there is no point in going on. */
static bool add_slice(PerftShared *shared, int index, uint64_t count) {
    const PerftParams *params = shared->params;
    mutex_lock(&shared->mutex);
    shared->counts[index] = perft_add(shared->counts[index], count);
    shared->slices_done[index]++;
    shared->total = perft_add(shared->total, count);
    shared->ended |= perft_stopped(params) || shared->total == PERFT_OVERFLOW;
    while (params->divide && !shared->ended && shared->reported < shared->list.count &&
           shared->slices_done[shared->reported] == shared->slices) {
        int next = shared->reported++;
        shared->ended =
            !params->divide(params->context, shared->list.actions[next], shared->counts[next]);
    }
    bool going_on = !shared->ended;
    mutex_unlock(&shared->mutex);
    return going_on;
}

static void work(void *context) {
    PerftShared *shared = context;
    for (;;) {
        int job = atomic_fetch_add(&shared->next_job, 1);
        int index = job / shared->slices;
        if (index >= shared->list.count ||
            !add_slice(shared, index,
                       count_slice(shared, shared->list.actions[index], job % shared->slices)))
            return;
    }
}

uint64_t perft_run(const PerftParams *params) {
    if (params->depth == 0)
        return 1;
    int wanted = params->depth < THREADED_DEPTH ? 0 : int_min(params->threads - 1, MAX_HELPERS);
    PerftShared shared = {.params = params,
                          .slices = params->depth < SPLIT_DEPTH ? 1 : int_max(wanted + 1, 1)};
    position_legal_actions(params->position, &shared.list);
    mutex_init(&shared.mutex);
    Thread helpers[MAX_HELPERS];
    int started = 0;
    for (Error error; started < wanted && thread_start(&helpers[started], work, &shared, &error);)
        started++;
    work(&shared);
    for (int index = 0; index < started; index++)
        thread_join(&helpers[index]);
    mutex_destroy(&shared.mutex);
    return shared.total;
}

uint64_t position_perft(const Position *position, int depth) {
    return walk_count_on[position->map->path](position, depth, &(PerftParams){0});
}

uint64_t position_perft_playing_leaves(const Position *position, int depth) {
    return walk_playing_leaves_on[position->map->path](position, depth);
}
