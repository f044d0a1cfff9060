#include "search/search.h"

#include "search/kernel.h"
#include "search/pending_turn.h"
#include "search/score.h"
#include "search/skill.h"
#include "search/turns/make_turn.h"
#include "src/platform/memory.h"

typedef struct {
    SearchThread thread;
    Searcher *searcher;
    Thread handle;
    History history;
} Worker;

struct Searcher {
    TranspositionTable table;
    const Weights *weights;
    Distances distances;
    PendingTurn pending;
    Patience patience[SIDES];
    Worker *
        workers[MAX_THREADS]; /* the first is the caller's; the others are made when first needed */

    /* The search in progress. */
    const SearchKernel *kernel;
    TimeManager timeman;
    SearchShared shared;
    Root root;
    SharedHistory shared_history;
    SearchListener listener;
    int reported_depth;
};

static Worker *worker_create(void) {
    return memory_zeroed(alignof(Worker), sizeof(Worker));
}

Searcher *searcher_create(size_t hash_mib) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->weights = weights_shipped();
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
    free(searcher);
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
    memset(searcher->patience, 0, sizeof searcher->patience);
    for (int index = 0; index < MAX_THREADS && searcher->workers[index]; index++)
        memset(&searcher->workers[index]->history, 0, sizeof(History));
}

void searcher_set_weights(Searcher *searcher, const Weights *weights) {
    searcher->weights = weights;
}

static void brief(Searcher *searcher, const Position *position, const SearchSettings *settings,
                  Random *random) {
    SearchShared *shared = &searcher->shared;
    distances_update(&searcher->distances, position);
    shared->weights = searcher->weights;
    shared->distances = &searcher->distances;
    shared->table = &searcher->table;
    shared->timeman = &searcher->timeman;
    shared->turn_limit = settings->turn_limit;
    shared->ignores_threats = false;
    Evaluator evaluator = {.weights = shared->weights, .distances = shared->distances};
    int calm = searcher->kernel->evaluate_traced(&evaluator, position, NULL).calm;
    campaign_plan(&shared->campaign, &searcher->distances, position,
                  (Outlook){weights_in_hundredths(searcher->weights, calm), settings->turn_limit},
                  &searcher->patience[position->turn.side]);
    if (settings->level < MAX_LEVEL) {
        Skill skill = skill_of_level(settings->level);
        timeman_cap_nodes(&searcher->timeman, skill.nodes);
        shared->ignores_threats = random_below(random, 100) < skill.blunder_percent;
    }
}

static void prepare_worker(Searcher *searcher, Worker *worker, Random *random) {
    history_fade(&worker->history, searcher->root.position);
    worker->searcher = searcher;
    worker->thread = (SearchThread){
        .shared = &searcher->shared,
        .evaluator = {.weights = searcher->weights, .distances = &searcher->distances},
        .history = &worker->history,
        .random = {random_next(random)},
        .deepest = 1};
    for (int ply = 0; ply <= MAX_PLY; ply++) {
        worker->thread.refutations[ply] = plan_empty();
        for (int index = 0; index < KILLERS; index++)
            worker->thread.killers[ply][index] = plan_empty();
    }
    thread_check_in(&worker->thread);
}

static void help(void *context) {
    Worker *worker = context;
    while (worker->searcher->kernel->work(&worker->searcher->root, &worker->thread))
        continue;
    thread_check_in(&worker->thread);
}

/* Returns how many threads there are, the caller included: fewer than wanted if the system gives no
 * more. */
static int start_helpers(Searcher *searcher, int wanted, Random *random) {
    Error error;
    int count = 1;
    for (; count < wanted && !searcher->timeman.spent; count++) {
        if (!searcher->workers[count])
            searcher->workers[count] = worker_create();
        Worker *worker = searcher->workers[count];
        if (!worker)
            break;
        prepare_worker(searcher, worker, random);
        if (!thread_start(&worker->handle, help, worker, &error))
            break;
    }
    return count;
}

/* Leaves `position` at the line's end. */
static Line spell_out(Position *position, const Pv *variation) {
    Line line = {0};
    for (; line.count < variation->count && !outcome_is_over(position->outcome); line.count++) {
        Position before = *position;
        line.turns[line.count] = make_turn_actions(&before, variation->plans[line.count], position);
    }
    return line;
}

/* The campaign's rewards steer the search, but say nothing of who stands better. */
static int reward_in(const Searcher *searcher, const RootMove *best) {
    Position end = *searcher->root.position;
    spell_out(&end, &best->line);
    return search_is_over(&searcher->shared, &end) || score_is_decided(best->score)
               ? 0
               : campaign_progress(&searcher->shared.campaign, &end);
}

/* Tells the listener of the leading turns, and returns the report of the best. */
static SearchReport report_leaders(Searcher *searcher, int depth) {
    SearchThread *thread = &searcher->workers[0]->thread;
    RootMove leaders[MAX_MULTI_PV];
    int count = root_moves_leaders(&searcher->root.root_moves, leaders);
    int reward = reward_in(searcher, &leaders[0]);
    SearchReport best = {0};
    searcher->reported_depth = depth;
    for (int place = 0; place < count; place++) {
        const RootMove *leader = &leaders[place];
        Position end = *searcher->root.position;
        SearchReport report = {
            .depth = depth,
            .selective_depth = int_max(thread->deepest, leader->line.count),
            .rank = place + 1,
            .score = weights_in_hundredths(searcher->weights, leader->score - reward),
            .mate = score_mate(leader->score),
            .nodes = searcher->timeman.nodes + (uint64_t)(thread->allowed - thread->allowance),
            .time_ms = timeman_elapsed_ms(&searcher->timeman),
            .hash_permille = tt_permille(&searcher->table),
            .line = spell_out(&end, &leader->line)};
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
    while (searcher->kernel->work(root, &searcher->workers[0]->thread)) {
        int completed = root_moves_completed_depth(&root->root_moves);
        while (searcher->listener.report && searcher->reported_depth < completed &&
               searcher->reported_depth + 1 != searcher->timeman.depth)
            report_leaders(searcher, searcher->reported_depth + 1);
    }
    for (int index = 1; index < threads; index++)
        thread_join(&searcher->workers[index]->handle);
    if (root->shared_history)
        shared_history_destroy(root->shared_history);
    int depth = int_max(root->root_moves.settled, 1);
    while (searcher->listener.report && searcher->reported_depth + 1 < depth)
        report_leaders(searcher, searcher->reported_depth + 1);
    return report_leaders(searcher, depth);
}

SearchReport searcher_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                          const SearchSettings *settings, SearchSignals *signals,
                          SearchListener listener) {
    SearchReport report;
    if (limits->has_clock && !signals->pondering &&
        pending_turn_find(&searcher->pending, position, &report)) {
        if (listener.report)
            listener.report(listener.context, &report);
        return report;
    }
    Random random = {position_key(position) +
                     random_mix(settings->seed + random_mix((uint64_t)position->turn.number))};
    timeman_init(&searcher->timeman, limits, settings->overhead_ms, signals);
    tt_begin_search(&searcher->table);
    searcher->kernel = search_kernel(settings->path);
    searcher->listener = listener;
    searcher->reported_depth = 0;
    searcher->root.position = position;
    brief(searcher, position, settings, &random);
    prepare_worker(searcher, searcher->workers[0], &random);

    root_moves_init(&searcher->root.root_moves, settings->multi_pv);
    bool open = searcher->kernel->open_root(&searcher->root, &searcher->workers[0]->thread);
    report = open || settings->multi_pv > 1 ? deepen(searcher, settings->threads, &random)
                                            : report_leaders(searcher, 1);
    root_moves_destroy(&searcher->root.root_moves);
    pending_turn_keep(&searcher->pending, position, &report);
    return report;
}
