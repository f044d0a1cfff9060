#include "search/searcher.h"

#include "search/core/replay.h"
#include "search/kernel.h"
#include "search/level.h"
#include "search/score.h"
#include "search/sequel.h"
#include "src/base/memory.h"

enum { HELPER_STACK_BYTES = 1 << 20 };

typedef struct {
    Worker worker;
    Searcher *searcher;
    pthread_t thread;
    Experience experience;
} Hand;

struct Searcher {
    Table table;
    const Weights *weights;
    Atlas atlas;
    Sequel sequel;
    Patience patience[SIDES];
    Hand *hands[MAX_THREADS]; /* the first is the caller's; the others are made when first needed */

    /* The search in progress. */
    const SearchKernel *kernel;
    Budget budget;
    Mission mission;
    Root root;
    Exchange exchange;
    SearchListener listener;
    int reported_depth;
};

static Hand *hand_create(void) {
    return memory_zeroed(alignof(Hand), sizeof(Hand));
}

Searcher *searcher_create(size_t hash_mib) {
    Searcher *searcher = calloc(1, sizeof *searcher);
    if (!searcher)
        return NULL;
    searcher->weights = weights_shipped();
    searcher->hands[0] = hand_create();
    if (searcher->hands[0] && table_init(&searcher->table, hash_mib))
        return searcher;
    searcher_destroy(searcher);
    return NULL;
}

void searcher_destroy(Searcher *searcher) {
    if (!searcher)
        return;
    for (int index = 0; index < MAX_THREADS; index++)
        free(searcher->hands[index]);
    table_destroy(&searcher->table);
    free(searcher);
}

bool searcher_resize_hash(Searcher *searcher, size_t hash_mib) {
    Table table;
    if (!table_init(&table, hash_mib))
        return false;
    table_destroy(&searcher->table);
    searcher->table = table;
    return true;
}

void searcher_clear(Searcher *searcher) {
    table_clear(&searcher->table);
    searcher->sequel.count = 0;
    memset(searcher->patience, 0, sizeof searcher->patience);
    for (int index = 0; index < MAX_THREADS && searcher->hands[index]; index++)
        memset(&searcher->hands[index]->experience, 0, sizeof(Experience));
}

void searcher_set_weights(Searcher *searcher, const Weights *weights) {
    searcher->weights = weights;
}

static void brief(Searcher *searcher, const Position *position, const SearchSettings *settings,
                  Random *random) {
    Mission *mission = &searcher->mission;
    atlas_update(&searcher->atlas, position);
    mission->weights = searcher->weights;
    mission->atlas = &searcher->atlas;
    mission->table = &searcher->table;
    mission->budget = &searcher->budget;
    mission->turn_limit = settings->turn_limit;
    mission->heedless = false;
    Evaluator evaluator = {.weights = mission->weights, .atlas = mission->atlas};
    int calm = searcher->kernel->evaluate_traced(&evaluator, position, NULL).calm;
    campaign_plan(&mission->campaign, &searcher->atlas, position,
                  (Outlook){weights_in_hundredths(searcher->weights, calm), settings->turn_limit},
                  &searcher->patience[position->turn.side]);
    if (settings->level < MAX_LEVEL) {
        Handicap handicap = level_handicap(settings->level);
        budget_cap_nodes(&searcher->budget, handicap.nodes);
        mission->heedless = random_below(random, 100) < handicap.heedless_percent;
    }
}

static void ready_hand(Searcher *searcher, Hand *hand, Random *random) {
    experience_fade(&hand->experience, searcher->root.position);
    hand->searcher = searcher;
    hand->worker = (Worker){.mission = &searcher->mission,
                            .evaluator = {.weights = searcher->weights, .atlas = &searcher->atlas},
                            .experience = &hand->experience,
                            .random = {random_next(random)},
                            .deepest = 1};
    for (int ply = 0; ply <= MAX_PLY; ply++) {
        hand->worker.refutations[ply] = plan_empty();
        for (int index = 0; index < KILLERS; index++)
            hand->worker.killers[ply][index] = plan_empty();
    }
    worker_check_in(&hand->worker);
}

static void *help(void *context) {
    Hand *hand = context;
    while (hand->searcher->kernel->work(&hand->searcher->root, &hand->worker))
        continue;
    worker_check_in(&hand->worker);
    return NULL;
}

/* Returns how many threads there are, the caller included: fewer than wanted if the system gives no
 * more. */
static int start_helpers(Searcher *searcher, int wanted, Random *random) {
    pthread_attr_t attributes;
    if (wanted == 1 || pthread_attr_init(&attributes) != 0)
        return 1;
    pthread_attr_setstacksize(&attributes, HELPER_STACK_BYTES);
    int count = 1;
    for (; count < wanted && !searcher->budget.spent; count++) {
        if (!searcher->hands[count])
            searcher->hands[count] = hand_create();
        Hand *hand = searcher->hands[count];
        if (!hand)
            break;
        ready_hand(searcher, hand, random);
        if (pthread_create(&hand->thread, &attributes, help, hand) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    return count;
}

/* Leaves `position` at the line's end. */
static Line spell_out(Position *position, const Variation *variation) {
    Line line = {0};
    for (; line.count < variation->count && !outcome_is_over(position->outcome); line.count++) {
        Position before = *position;
        line.turns[line.count] = replay_as_turn(&before, variation->plans[line.count], position);
    }
    return line;
}

/* The campaign's rewards steer the search, but say nothing of who stands better. */
static int reward_in(const Searcher *searcher, const Contender *best) {
    Position end = *searcher->root.position;
    spell_out(&end, &best->line);
    return mission_is_over(&searcher->mission, &end) || score_is_decided(best->score)
               ? 0
               : campaign_progress(&searcher->mission.campaign, &end);
}

/* Tells the listener of the leading turns, and returns the report of the best. */
static SearchReport report_leaders(Searcher *searcher, int depth) {
    Worker *worker = &searcher->hands[0]->worker;
    Contender leaders[MAX_MULTI_PV];
    int count = podium_leaders(&searcher->root.podium, leaders);
    int reward = reward_in(searcher, &leaders[0]);
    SearchReport best = {0};
    searcher->reported_depth = depth;
    for (int place = 0; place < count; place++) {
        const Contender *leader = &leaders[place];
        Position end = *searcher->root.position;
        SearchReport report = {
            .depth = depth,
            .selective_depth = int_max(worker->deepest, leader->line.count),
            .rank = place + 1,
            .score = weights_in_hundredths(searcher->weights, leader->score - reward),
            .mate = score_mate(leader->score),
            .nodes = searcher->budget.nodes + (uint64_t)(worker->allowed - worker->allowance),
            .time_ms = budget_elapsed_ms(&searcher->budget),
            .hash_permille = table_permille(&searcher->table),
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
    root->exchange = threads > 1 ? &searcher->exchange : NULL;
    if (root->exchange)
        exchange_init(root->exchange);
    threads = start_helpers(searcher, threads, random);
    /* A depth is reported once the next has begun, so that the last is reported only once. */
    while (searcher->kernel->work(root, &searcher->hands[0]->worker)) {
        int completed = podium_completed_depth(&root->podium);
        while (searcher->listener.report && searcher->reported_depth < completed &&
               searcher->reported_depth + 1 != searcher->budget.depth)
            report_leaders(searcher, searcher->reported_depth + 1);
    }
    for (int index = 1; index < threads; index++)
        pthread_join(searcher->hands[index]->thread, NULL);
    if (root->exchange)
        exchange_destroy(root->exchange);
    int depth = int_max(root->podium.settled, 1);
    while (searcher->listener.report && searcher->reported_depth + 1 < depth)
        report_leaders(searcher, searcher->reported_depth + 1);
    return report_leaders(searcher, depth);
}

SearchReport searcher_run(Searcher *searcher, const Position *position, const SearchLimits *limits,
                          const SearchSettings *settings, SearchSignals *signals,
                          SearchListener listener) {
    SearchReport report;
    if (limits->has_clock && !signals->pondering &&
        sequel_find(&searcher->sequel, position, &report)) {
        if (listener.report)
            listener.report(listener.context, &report);
        return report;
    }
    Random random = {position_key(position) +
                     random_mix(settings->seed + random_mix((uint64_t)position->turn.number))};
    budget_init(&searcher->budget, limits, settings->overhead_ms, signals);
    table_begin_search(&searcher->table);
    searcher->kernel = search_kernel(settings->path);
    searcher->listener = listener;
    searcher->reported_depth = 0;
    searcher->root.position = position;
    brief(searcher, position, settings, &random);
    ready_hand(searcher, searcher->hands[0], &random);

    podium_init(&searcher->root.podium, settings->multi_pv);
    bool open = searcher->kernel->open_root(&searcher->root, &searcher->hands[0]->worker);
    report = open || settings->multi_pv > 1 ? deepen(searcher, settings->threads, &random)
                                            : report_leaders(searcher, 1);
    podium_destroy(&searcher->root.podium);
    sequel_keep(&searcher->sequel, position, &report);
    return report;
}
