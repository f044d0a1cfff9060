#include "search/searcher.h"

#include "search/eval/static_score.h"
#include "search/search.h"
#include "src/game/makemove.h"
#include "src/platform/memory.h"

SIMD_DISPATCH(distances_update)
SIMD_DISPATCH(pressure_of)
SIMD_DISPATCH(root_open)
SIMD_DISPATCH(search_next_job)
SIMD_DISPATCH(static_score_of)

/* How the levels below the top are held back. */
static const struct {
    uint64_t nodes;      /* the most for a turn */
    int blunder_percent; /* of turns in which it overlooks what the enemy can destroy */
    int move_bonus;      /* which makes it play a poor move rather than none */
} SKILLS[MAX_LEVEL] = {
    {7, 100, 60}, {8, 93, 40},  {9, 88, 40},  {10, 86, 40}, {16, 83, 30},
    {25, 66, 20}, {29, 63, 20}, {120, 32, 0}, {1200, 4, 0}, {10000, 0, 0},
};

typedef struct {
    Worker worker;
    SimdPath path;
    Thread thread;
} Helper;

/* The last plan, kept so that a frontend which asks for one action at a time gets the rest of the
 * turn without another search. */
typedef struct {
    SearchReport report;
    int64_t turn_number;
    int count;
    uint64_t keys[MOVES_PER_TURN]; /* of the positions after each action but the turn's last */
} PendingTurn;

struct Searcher {
    TranspositionTable table;
    const Net *net;
    Distances distances;
    PendingTurn pending;
    Helper *helpers[MAX_THREADS]; /* the first is the caller; the rest are made when needed */

    /* The search in progress. */
    Root root;
    SimdPath path;
    SearchListener listener;
    int reported_depth;
};

Searcher *searcher_create(size_t hash_mib) {
    Searcher *searcher = memory_aligned(1, sizeof *searcher);
    searcher->net = net_shipped();
    searcher->root.table = &searcher->table;
    searcher->helpers[0] = memory_aligned(1, sizeof(Helper));
    if (tt_init(&searcher->table, hash_mib))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher)
        return;
    for (int index = 0; index < MAX_THREADS; index++)
        memory_free(searcher->helpers[index]);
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
    for (int index = 0; index < MAX_THREADS && searcher->helpers[index]; index++)
        memset(&searcher->helpers[index]->worker, 0, sizeof(Worker));
}

void searcher_set_net(Searcher *searcher, const Net *net) {
    searcher->net = net;
    searcher_clear(searcher);
}

static int ask_for_nodes(void *timeman, int spent) {
    return timeman_spend(timeman, spent);
}

static void prepare_helper(Searcher *searcher, Helper *helper, Random *random) {
    TurnScorer *scorer = &helper->worker.proposer.scorer;
    Mutator *mutator = &helper->worker.proposer.mutator;
    helper->path = searcher->path;
    helper->worker.root = &searcher->root;
    helper->worker.deepest = 1;
    memset(&mutator->history, 0, sizeof mutator->history);
    mutator->random = (Random){random_next(random)};
    turn_scorer_reset(scorer, &searcher->root.conditions);
    scorer->evaluator.net = searcher->net;
    scorer->evaluator.distances = &searcher->distances;
    scorer->budget = (NodeBudget){.ask = ask_for_nodes, .context = &searcher->root.timeman};
    budget_renew(&scorer->budget);
}

static void prepare_search(Searcher *searcher, const SearchSettings *settings, Random *random) {
    const Position *position = searcher->root.position;
    Conditions *conditions = &searcher->root.conditions;
    tt_begin_search(&searcher->table);
    distances_update_on[searcher->path](&searcher->distances, position);
    *conditions = (Conditions){.turn_limit = settings->turn_limit};
    if (settings->level < MAX_LEVEL) {
        searcher->root.timeman.node_cap = SKILLS[settings->level].nodes;
        conditions->move_bonus = SKILLS[settings->level].move_bonus;
        conditions->ignores_threats =
            random_below(random, 100) < SKILLS[settings->level].blunder_percent;
    }
    prepare_helper(searcher, searcher->helpers[0], random);
    Evaluator *evaluator = &searcher->helpers[0]->worker.proposer.scorer.evaluator;
    StaticScore score = static_score_of_on[searcher->path](evaluator, position);
    searcher->root.static_score = static_score_total(score);
    conditions->pressure = pressure_of_on[searcher->path](
        evaluator, position, score.stand_pat, &settings->lull, 100 - settings->restraint);
}

static void help(void *context) {
    Helper *helper = context;
    while (search_next_job_on[helper->path](&helper->worker))
        continue;
    budget_renew(&helper->worker.proposer.scorer.budget);
}

/* Returns how many threads there are, the caller included: fewer than wanted if the system gives no
 * more. */
static int start_helpers(Searcher *searcher, int wanted, Random *random) {
    int count = 1;
    for (Error error; count < wanted && !searcher->root.timeman.spent; count++) {
        if (!searcher->helpers[count])
            searcher->helpers[count] = memory_zeroed(alignof(Helper), sizeof(Helper));
        Helper *helper = searcher->helpers[count];
        if (!helper)
            break;
        prepare_helper(searcher, helper, random);
        if (!thread_start(&helper->thread, help, helper, &error))
            break;
    }
    return count;
}

/* Tells the listener of the leading turns, and returns the report of the best. */
static SearchReport report_lines(Searcher *searcher, int depth) {
    const Worker *worker = &searcher->helpers[0]->worker;
    const NodeBudget *budget = &worker->proposer.scorer.budget;
    RootTurn leaders[MAX_MULTI_PV];
    int count = root_turns_leaders(&searcher->root.turns, leaders, MAX_MULTI_PV);
    SearchReport best = {0};
    searcher->reported_depth = depth;
    for (int place = 0; place < count; place++) {
        const RootTurn *leader = &leaders[place];
        /* The bonus for pressing says nothing of who stands better. */
        int bonus = score_is_decided(leader->score) ? 0 : leaders[0].candidate.bonus;
        int score = root_fair_score(&searcher->root, leader->score - bonus);
        SearchReport report = {
            .depth = depth,
            .selective_depth = int_max(worker->deepest, leader->line.count),
            .rank = place + 1,
            .score = net_centi(searcher->net, score),
            .raw_score = score,
            .pressing = pressure_is_felt(searcher->root.conditions.pressure),
            .mate = score_mate(leader->score),
            .nodes = searcher->root.timeman.nodes + (uint64_t)(budget->granted - budget->left),
            .time_ms = timeman_elapsed_ms(&searcher->root.timeman),
            .hash_permille = searcher->listener.report ? tt_permille(&searcher->table) : 0,
            .line = root_line(&searcher->root, leader)};
        net_chances(searcher->net, report.raw_score, report.wdl);
        for (JobFate fate = JOB_USED; fate < JOB_FATES; fate++)
            report.job_nodes[fate] = searcher->root.turns.job_nodes[fate];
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
    if (threads > 1)
        memset(&root->shared.history, 0, sizeof root->shared.history);
    for (int index = 0; index < KILLERS; index++)
        root->shared.replies[index] = plan_empty();
    mutex_init(&root->shared.lock);
    threads = start_helpers(searcher, threads, random);
    /* A depth is reported once the next has begun, so that the last is reported only once. */
    while (search_next_job_on[searcher->path](&searcher->helpers[0]->worker)) {
        int completed = root_turns_completed_depth(&root->turns);
        while (searcher->listener.report && searcher->reported_depth < completed &&
               searcher->reported_depth + 1 != searcher->root.timeman.depth)
            report_lines(searcher, searcher->reported_depth + 1);
    }
    for (int index = 1; index < threads; index++)
        thread_join(&searcher->helpers[index]->thread);
    mutex_destroy(&root->shared.lock);
    int depth = int_max(root->turns.settled, 1);
    while (searcher->listener.report && searcher->reported_depth + 1 < depth)
        report_lines(searcher, searcher->reported_depth + 1);
    return report_lines(searcher, depth);
}

static void pending_turn_keep(PendingTurn *pending, const Position *position,
                              const SearchReport *report) {
    const Turn *turn = &report->line.turns[0];
    Position stepped;
    position_copy(&stepped, position);
    *pending = (PendingTurn){
        .report = *report, .turn_number = position->turn.number, .count = turn->count - 1};
    for (int index = 0; index < pending->count; index++) {
        make_action(&stepped, turn->actions[index]);
        pending->keys[index] = position_key(&stepped);
    }
}

/* Whether the position lies within the planned turn, and if so a report of the rest. */
static bool pending_turn_find(const PendingTurn *pending, const Position *position,
                              SearchReport *report) {
    uint64_t key = position_key(position);
    for (int made = 1; made <= pending->count && position->turn.number == pending->turn_number;
         made++) {
        if (pending->keys[made - 1] != key)
            continue;
        *report = pending->report;
        report->nodes = 0;
        report->time_ms = 0;
        Turn *turn = &report->line.turns[0];
        turn->count -= made;
        memmove(turn->actions, turn->actions + made, turn->count * sizeof *turn->actions);
        return true;
    }
    return false;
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
    timeman_init(&searcher->root.timeman, limits, settings->overhead_ms, signals);
    searcher->path = settings->path;
    searcher->listener = listener;
    searcher->reported_depth = 0;
    Root *root = &searcher->root;
    root->position = position;
    root->limits = limits;
    prepare_search(searcher, settings, &random);

    root_turns_init(&root->turns,
                    (RootShape){settings->multi_pv, settings->threads, limits->search_move_count});
    bool open = root_open_on[searcher->path](&searcher->helpers[0]->worker);
    report = open || settings->multi_pv > 1 ? deepen(searcher, settings->threads, &random)
                                            : report_lines(searcher, 1);
    root_turns_destroy(&root->turns);
    pending_turn_keep(&searcher->pending, position, &report);
    return report;
}
