#include "src/perft/perft_threads.h"

#include "src/game/board.h"

#include <pthread.h>

/* Some systems give a thread less by default than the deepest perft needs. */
enum { STACK_BYTES = 4 << 20, MOST_HELPERS = 255 };

/* Below these depths there is too little work to start a thread, or to share out a first action. */
enum { THREADED_DEPTH = 3, SLICED_DEPTH = 4 };

/* The replies to each first action are dealt into slices, and a ticket is good for one slice. So
 * the threads stay busy however few the first actions are, and the counts come in nearly in order.
 */
typedef struct {
    const PerftOrder *order;
    PerftListener listener;
    ActionList list;
    int slices;
    atomic_int next_ticket;
    pthread_mutex_t lock; /* for all below */
    uint64_t counts[MAX_ACTIONS];
    int slices_done[MAX_ACTIONS];
    int heard;
    uint64_t total;
    bool ended;
} Team;

static uint64_t count_slice(const Team *team, Action action, int slice) {
    const PerftOrder *order = team->order;
    Position child = *order->position;
    position_play(&child, action);
    if (team->slices == 1)
        return game_kernel(child.map->path)->perft(&child, order->depth - 1, &order->aids);
    ActionList replies;
    position_legal_actions(&child, &replies);
    uint64_t count = 0;
    for (int index = slice; index < replies.count && count != PERFT_OVERFLOW;
         index += team->slices) {
        Position next = child;
        position_play(&next, replies.actions[index]);
        count = perft_add(count, game_kernel(child.map->path)->perft(&next, order->depth - 2, &order->aids));
    }
    return count;
}

/* False if there is no point in going on. */
static bool hand_in(Team *team, int index, uint64_t count) {
    pthread_mutex_lock(&team->lock);
    team->counts[index] = perft_add(team->counts[index], count);
    team->slices_done[index]++;
    team->total = perft_add(team->total, count);
    team->ended |= perft_is_stopped(&team->order->aids) || team->total == PERFT_OVERFLOW;
    for (; !team->ended && team->heard < team->list.count &&
           team->slices_done[team->heard] == team->slices;
         team->heard++)
        team->ended = team->listener.hear &&
                      !team->listener.hear(team->listener.context, team->list.actions[team->heard],
                                           team->counts[team->heard]);
    bool going_on = !team->ended;
    pthread_mutex_unlock(&team->lock);
    return going_on;
}

static void *work(void *context) {
    Team *team = context;
    for (;;) {
        int ticket = atomic_fetch_add(&team->next_ticket, 1);
        int index = ticket / team->slices;
        if (index >= team->list.count ||
            !hand_in(team, index,
                     count_slice(team, team->list.actions[index], ticket % team->slices)))
            return NULL;
    }
}

static int start_helpers(Team *team, pthread_t *helpers, int wanted) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int started = 0;
    while (started < wanted && pthread_create(&helpers[started], &attributes, work, team) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

uint64_t perft_team_count(const PerftOrder *order, PerftListener listener) {
    if (order->depth == 0)
        return 1;
    int threads = order->depth < THREADED_DEPTH ? 1 : int_min(order->threads, MOST_HELPERS + 1);
    Team team = {
        .order = order, .listener = listener, .slices = order->depth < SLICED_DEPTH ? 1 : threads};
    position_legal_actions(order->position, &team.list);
    pthread_mutex_init(&team.lock, NULL);
    pthread_t helpers[MOST_HELPERS];
    int started = start_helpers(&team, helpers, threads - 1);
    work(&team);
    for (int index = 0; index < started; index++)
        pthread_join(helpers[index], NULL);
    pthread_mutex_destroy(&team.lock);
    return team.total;
}

uint64_t position_perft(const Position *position, int depth) {
    return game_kernel(position->map->path)->perft(position, depth, NULL);
}
