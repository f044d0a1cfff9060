#include "search/search.h"

#include "search/kernel.h"
#include "search/pending_turn.h"
#include "search/score.h"
#include "search/skill.h"
#include "src/platform/memory.h"

typedef struct {
    SearchThread state;
    Searcher *searcher;
    Thread thread;
} Worker;

struct Searcher {
    TranspositionTable table;
    const Net *net;
    Distances distances;
    PendingTurn pending;
    ProgressMemory progress[SIDES];
    Worker *workers[MAX_THREADS]; /* the first is the caller's; the rest are made when needed */
    SearchShared shared;

    /* The search in progress. */
    const SearchKernel *kernel;
    TimeManager timeman;
    Root root;
    SharedHistory shared_history;
    SearchListener listener;
    int reported_depth;
};

static Worker *worker_create(void) {
    return memory_zeroed(alignof(Worker), sizeof(Worker));
}

Searcher *searcher_create(size_t hash_mib) {
    Searcher *searcher = memory_zeroed(alignof(Searcher), sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->net = net_shipped();
    searcher->shared.params = params_usual();
    searcher->shared.table = &searcher->table;
    searcher->shared.timeman = &searcher->timeman;
    searcher->workers[0] = worker_create();
    if (searcher->workers[0] && tt_init(&searcher->table, hash_mib))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher)
        return;
    for (int index = 0; index < MAX_THREADS; index++)
        memory_free(searcher->workers[index]);
    tt_destroy(&searcher->table);
    memory_free(searcher);
}

bool searcher_resize_hash(Searcher *searcher, size_t hash_mib) {
    TranspositionTable table;
    if (!tt_init(&table, hash_mib))
        return false;
    tt_destroy(&searcher->table);
    searcher->table = table;
    return true;
}

void searcher_clear(Searcher *searcher) {
    tt_clear(&searcher->table);
    searcher->pending.count = 0;
    memset(searcher->progress, 0, sizeof searcher->progress);
    for (int index = 0; index < MAX_THREADS && searcher->workers[index]; index++)
        memset(&searcher->workers[index]->state, 0, sizeof(SearchThread));
}

void searcher_set_net(Searcher *searcher, const Net *net) {
    searcher->net = net;
    searcher_clear(searcher);
}

void searcher_set_param(Searcher *searcher, int index, int value) {
    params_set(&searcher->shared.params, index, value);
}

static void prepare_worker(Searcher *searcher, Worker *worker, Random *random) {
    SearchThread *state = &worker->state;
    worker->searcher = searcher;
    memset(&state->history, 0, sizeof state->history);
    state->shared = &searcher->shared;
    state->evaluator.net = searcher->net;
    state->evaluator.distances = &searcher->distances;
    state->random = (Random){random_next(random)};
    state->cache.salt = random_mix(state->cache.salt + 1);
    state->allowance = state->allowed = 0;
    state->deepest = 1;
    for (int ply = 0; ply <= MAX_PLY; ply++) {
        state->refutations[ply] = plan_empty();
        for (int index = 0; index < KILLERS; index++)
            state->killers[ply][index] = plan_empty();
    }
    thread_check_in(state);
}

static void prepare_search(Searcher *searcher, const SearchSettings *settings, Random *random) {
    const Position *position = searcher->root.position;
    SearchShared *shared = &searcher->shared;
    tt_begin_search(&searcher->table);
    distances_update(&searcher->distances, position);
    shared->turn_limit = settings->turn_limit;
    shared->ignores_threats = false;
    if (settings->level < MAX_LEVEL) {
        Skill skill = skill_of_level(settings->level);
        searcher->timeman.node_cap = skill.nodes;
        shared->ignores_threats = random_below(random, 100) < skill.blunder_percent;
    }
    Worker *worker = searcher->workers[0];
    prepare_worker(searcher, worker, random);
    shared->pressure = evaluate_pressure(&worker->state.evaluator, position, settings->urgency);
    shared->progress.most = shared->progress.most_at_risk = 0;
    if (settings->has_urgency)
        return;
    int lead = searcher->kernel->evaluate(&worker->state.evaluator, position);
    progress_init(&shared->progress, position,
                  (ProgressQuery){&shared->params, &searcher->distances,
                                  searcher->net->calibration.infantry,
                                  net_centi(searcher->net, lead), 0, settings->turn_limit},
                  &searcher->progress[position->turn.side]);
}

static void help(void *context) {
    Worker *worker = context;
    while (worker->searcher->kernel->work(&worker->searcher->root, &worker->state))
        continue;
    thread_check_in(&worker->state);
}

/* Returns how many threads there are, the caller included: fewer than wanted if the system gives no
 * more. */
static int start_helpers(Searcher *searcher, int wanted, Random *random) {
    int count = 1;
    for (Error error; count < wanted && !searcher->timeman.spent; count++) {
        if (!searcher->workers[count])
            searcher->workers[count] = worker_create();
        Worker *worker = searcher->workers[count];
        if (!worker)
            break;
        prepare_worker(searcher, worker, random);
        if (!thread_start(&worker->thread, help, worker, &error))
            break;
    }
    return count;
}

/* Tells the listener of the leading turns, and returns the report of the best. */
static SearchReport report_lines(Searcher *searcher, int depth) {
    const SearchThread *state = &searcher->workers[0]->state;
    RootMove leaders[MAX_MULTI_PV];
    int count = root_moves_leaders(&searcher->root.moves, leaders, MAX_MULTI_PV);
    SearchReport best = {0};
    searcher->reported_depth = depth;
    for (int place = 0; place < count; place++) {
        const RootMove *leader = &leaders[place];
        /* The bonus for progress says nothing of who stands better. */
        int bonus = score_is_decided(leader->score) ? 0 : leaders[0].candidate.bonus;
        SearchReport report = {
            .depth = depth,
            .selective_depth = int_max(state->deepest, leader->line.count),
            .rank = place + 1,
            .score = net_centi(searcher->net, leader->score - bonus),
            .raw_score = leader->score - bonus,
            .mate = score_mate(leader->score),
            .nodes = searcher->timeman.nodes + (uint64_t)(state->allowed - state->allowance),
            .time_ms = timeman_elapsed_ms(&searcher->timeman),
            .hash_permille = searcher->listener.report ? tt_permille(&searcher->table) : 0,
            .line = searcher->kernel->line(&searcher->root, leader)};
        net_chances(searcher->net, report.raw_score, report.wdl);
        for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++)
            report.job_nodes[fate] = searcher->root.moves.job_nodes[fate];
        if (searcher->listener.report)
            searcher->listener.report(searcher->listener.context, &report);
        if (place == 0)
            best = report;
    }
    return best;
}

/* Searches on all threads, and returns the report of the best turn. */
static SearchReport deepen(Searcher *searcher, int threads, Random *random) {
    Root *root = &searcher->root;
    root->shared_history = threads > 1 ? &searcher->shared_history : NULL;
    if (root->shared_history)
        shared_history_init(root->shared_history);
    threads = start_helpers(searcher, threads, random);
    /* A depth is reported once the next has begun, so that the last is reported only once. */
    while (searcher->kernel->work(root, &searcher->workers[0]->state)) {
        int completed = root_moves_completed_depth(&root->moves);
        while (searcher->listener.report && searcher->reported_depth < completed &&
               searcher->reported_depth + 1 != searcher->timeman.depth)
            report_lines(searcher, searcher->reported_depth + 1);
    }
    for (int index = 1; index < threads; index++)
        thread_join(&searcher->workers[index]->thread);
    if (root->shared_history)
        shared_history_destroy(root->shared_history);
    int depth = int_max(root->moves.settled, 1);
    while (searcher->listener.report && searcher->reported_depth + 1 < depth)
        report_lines(searcher, searcher->reported_depth + 1);
    return report_lines(searcher, depth);
}

/* A clock and a level's nodes are for a whole turn, so later actions come from its plan. */
static bool follows_plan(const SearchLimits *limits, const SearchSettings *settings,
                         const SearchSignals *signals) {
    return !limits->search_move_count && settings->multi_pv == 1 &&
           (settings->level < MAX_LEVEL || (limits->has_clock && !signals->pondering));
}

SearchReport searcher_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                          const SearchSettings *settings, SearchSignals *signals,
                          SearchListener listener) {
    SearchReport report;
    if (follows_plan(limits, settings, signals) &&
        pending_turn_find(&searcher->pending, position, &report)) {
        if (listener.report)
            listener.report(listener.context, &report);
        return report;
    }
    Random random = {position_key(position) +
                     random_mix(settings->seed + random_mix((uint64_t)position->turn.number))};
    timeman_init(&searcher->timeman, limits, settings->overhead_ms, signals);
    searcher->kernel = search_kernel(settings->path);
    searcher->listener = listener;
    searcher->reported_depth = 0;
    Root *root = &searcher->root;
    root->position = position;
    root->limits = limits;
    prepare_search(searcher, settings, &random);

    root_moves_init(&root->moves, (RootShape){&searcher->shared.params, settings->multi_pv,
                                              settings->threads, limits->search_move_count});
    bool open = searcher->kernel->open_root(root, &searcher->workers[0]->state);
    report = open || settings->multi_pv > 1 ? deepen(searcher, settings->threads, &random)
                                            : report_lines(searcher, 1);
    root_moves_destroy(&root->moves);
    pending_turn_keep(&searcher->pending, position, &report);
    return report;
}
