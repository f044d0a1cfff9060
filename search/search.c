/* The whole search. A position has about 10^8 turns, so each node proposes a few and searches
 * those.
 *
 * 1. Iterate: search_next_job. Each depth doubles the effort. Its jobs, which any thread may take,
 *    search the best root turns again and then make new ones.
 * 2. Propose: new_turn at the root, and search_candidates below it. Seeds from the solver and
 *    the table are grown by the policy and annealed; see turns/turn_picker.h.
 * 3. Score: each step of annealing plays a turn, and takes the net's score less the enemy's best
 *    proven kill; see turns/score_turn.h. These steps are what `nodes` counts.
 * 4. Search the replies: search_turn and search_node are alpha-beta over the proposed turns, and
 *    quiesce follows kills beyond the horizon. A reply that refutes a turn becomes a killer, and
 *    later candidates are scored against it.
 * 5. Mates: beyond that horizon, the root asks a narrower search; see root_mates.h.
 *
 * The file reads from the leaves to the root. */
#include "search/search.h"

#include "search/root_mates.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/mate_search.h"
#include "search/turns/turn_picker.h"

/* Steps 2 and 4: below the root. */

typedef struct {
    int alpha, beta;
} ScoreWindow;

/* A position of the tree. */
typedef struct {
    const Position *position;
    int ply, depth;
    ScoreWindow window;
    int best;
    Pv *line;
} Node;

/* The score of a candidate of a node at `ply` and `depth`, with the line that it begins. */
static int search_turn(Worker *worker, const Position *position, int ply, int depth,
                       Candidate candidate, ScoreWindow window, Pv *line);

/* Searches a candidate, and returns whether the node is done. */
static bool consider(Worker *worker, Node *node, Candidate candidate) {
    if (node->line->count && plan_key(&node->line->plans[0]) == plan_key(&candidate.plan))
        return worker_is_stopped(worker);
    Pv line;
    int score =
        search_turn(worker, node->position, node->ply, node->depth, candidate, node->window, &line);
    if (score > node->best) {
        node->best = score;
        *node->line = line;
        node->window.alpha = int_max(node->window.alpha, score);
    }
    return score >= node->window.beta || worker_is_stopped(worker);
}

/* Beyond the horizon the mover may stand pat, or make a kill or a raid. */
static void quiesce(Worker *worker, Node *node, const Tactics *tactics) {
    node->best = evaluate(&worker->proposer.scorer.evaluator, node->position);
    node->window.alpha = int_max(node->window.alpha, node->best);
    if (node->best >= node->window.beta)
        return;
    TurnPicker picker;
    turn_picker_init(&picker, node->position, node->ply);
    turn_picker_add_tactics(&picker, &worker->proposer, tactics, false);
    if (picker.count)
        consider(worker, node,
                 anneal(&worker->proposer, &picker.pool, picker.seeds[0],
                        (Annealing){
                            .ply = node->ply, .steps = KILL_STEPS, .enough = node->window.beta}));
}

/* Where only kills follow, every candidate of a round is cheap enough to search. */
static bool consider_each(Worker *worker, Node *node, TurnPicker *picker, int steps) {
    int enough = int_min(node->window.beta, SCORE_DECIDED);
    /* A seed that seems good enough is tried as it is. */
    if (picker->count && picker->seeds[0].score >= node->window.beta &&
        consider(worker, node, picker->seeds[0]))
        return true;
    turn_picker_begin(picker, &worker->proposer,
                      (Annealing){.ply = node->ply, .steps = steps, .enough = enough});
    for (bool more = true; more;) {
        Candidate candidate;
        more = turn_picker_next(picker, &worker->proposer, &candidate);
        if (consider(worker, node, candidate))
            return true;
    }
    return false;
}

/* A node that looks ahead first finds the turn that is best where only kills follow. */
static bool consider_first(Worker *worker, Node *node, TurnPicker *picker, Annealing annealing,
                           bool alone) {
    Pv line = {0};
    Node shallow = {node->position,  node->ply,
                    DEPTHS_PER_TURN, {-SCORE_INFINITE, annealing.enough},
                    -SCORE_INFINITE, &line};
    consider_each(worker, &shallow, picker, annealing.steps);
    bool decided = score_is_decided(shallow.best);
    if (alone && !decided && shallow.best >= annealing.enough) {
        node->best = shallow.best;
        *node->line = line;
        return true;
    }
    Candidate best = score_turn(&worker->proposer.scorer, parent_at(node->position, node->ply),
                                line.plans[0], -SCORE_INFINITE);
    best.score = decided ? best.score : shallow.best;
    return consider(worker, node, best);
}

static void search_candidates(Worker *worker, Node *node, const Tactics *tactics,
                              const Plan *hashed) {
    TurnPicker picker;
    turn_picker_init(&picker, node->position, node->ply);
    if (hashed)
        turn_picker_add(&picker, &worker->proposer, *hashed);
    turn_picker_add_tactics(&picker, &worker->proposer, tactics, true);

    NodeEffort effort = effort_at(node->ply, node->depth);
    Annealing annealing = {.ply = node->ply,
                           .steps = effort.steps,
                           .enough = int_min(node->window.beta, SCORE_DECIDED),
                           .against_killers = true};
    bool done = false;
    for (int round = 0;
         !done && round < effort.width * (node->best <= -SCORE_DECIDED ? LOST_WIDENING : 1);
         round++)
        if (!effort.looks_ahead)
            done = consider_each(worker, node, &picker, effort.steps);
        else if (round == 0)
            done = consider_first(worker, node, &picker, annealing, effort.width == 1);
        else
            done = consider(worker, node, turn_picker_best(&picker, &worker->proposer, annealing));
}

/* The table holds decided scores as seen from their own position. */
static int shift_decided(int score, int plies) {
    return !score_is_decided(score) ? score : score > 0 ? score + plies : score - plies;
}

static bool settles(const TtEntry *entry, const Node *node) {
    int score = shift_decided(entry->score, -node->ply);
    return entry->depth >= node->depth &&
           ((entry->bound & BOUND_LOWER && score >= node->window.beta) ||
            (entry->bound & BOUND_UPPER && score <= node->window.alpha));
}

static SolverQuery query_at(int depth) {
    int effort = effort_looks_ahead(depth) ? EFFORT_HIGH : depth > 0 ? EFFORT_NORMAL : EFFORT_LOW;
    return (SolverQuery){~(UnitSet)0, effort, depth > 0 ? AIM_ALL : AIM_BEST_KILL, 0};
}

static int search_node(Worker *worker, Node node) {
    *node.line = (Pv){0, {plan_empty()}};
    worker->deepest = int_max(worker->deepest, node.ply + 1);
    uint64_t key = root_key_of(worker->root, node.position);
    TtEntry entry;
    bool hashed = node.depth > 0 && tt_probe(worker->root->table, key, &entry);
    if (hashed && settles(&entry, &node))
        return shift_decided(entry.score, -node.ply);

    Tactics tactics;
    solver_solve(node.position, query_at(node.depth), &tactics);
    if (tactics.wins) {
        *node.line = (Pv){1, {tactics.win}};
        return score_win_in(1, node.ply);
    }
    if (node.depth <= 0) {
        quiesce(worker, &node, &tactics);
        return node.best;
    }
    int alpha = node.window.alpha;
    search_candidates(worker, &node, &tactics, hashed ? &entry.plan : NULL);
    if (worker_is_stopped(worker))
        return node.best;
    Bound bound = node.best >= node.window.beta ? BOUND_LOWER
                  : node.best > alpha           ? BOUND_EXACT
                                                : BOUND_UPPER;
    tt_store(
        worker->root->table, key,
        &(TtEntry){node.line->plans[0], shift_decided(node.best, node.ply), node.depth, bound});
    killers_note(worker->proposer.scorer.killers[node.ply], node.line->plans[0]);
    return node.best;
}

/* How the score of a reply's search becomes a candidate's. The best reply that annealing finds is
 * partly luck, so a share of the candidate's own score is kept. */
typedef struct {
    int share; /* in percent */
    int offset;
} Blend;

static int blended(Blend blend, int searched) {
    return score_is_decided(searched) ? searched
                                      : searched * (100 - blend.share) / 100 + blend.offset;
}

enum { ROUNDING_SLACK = 3 };

/* The searched score that blends to a bound, moved by `slack` to be safe from rounding. */
static int unblended(Blend blend, int bound, int slack) {
    int searched = (bound - blend.offset) * 100 / (100 - blend.share) + (blend.share ? slack : 0);
    return score_is_decided(bound) ? bound
                                   : int_clamp(searched, 1 - SCORE_DECIDED, SCORE_DECIDED - 1);
}

static int search_turn(Worker *worker, const Position *position, int ply, int depth,
                       Candidate candidate, ScoreWindow window, Pv *line) {
    *line = (Pv){1, {candidate.plan}};
    int child_depth = effort_reply_depth(depth);
    bool quiet = child_depth <= 0 &&
                 (!candidate.sharp || child_depth < -MOST_KILLS_IN_A_ROW * DEPTHS_PER_TURN);
    if (quiet || ply + 1 >= MAX_PLY || worker->root->conditions.ignores_threats)
        return candidate.score;

    Position after;
    int score = 0;
    make_turn(position, &candidate.plan, &after);
    if (score_game_over(&worker->root->conditions, &after, ply + 1, &score))
        return -score;
    bool may_draw = turns_left(&worker->root->conditions, &after) <= child_depth / DEPTHS_PER_TURN;
    int share = child_depth <= 0 || may_draw ? 0 : ply ? REPLY_STATIC_SHARE : STATIC_SHARE;
    Blend blend = {share, (candidate.score - candidate.bonus) * share / 100 + candidate.bonus};
    ScoreWindow child = {-unblended(blend, window.beta, ROUNDING_SLACK),
                         -unblended(blend, window.alpha, -ROUNDING_SLACK)};
    Pv rest;
    score =
        -search_node(worker, (Node){&after, ply + 1, child_depth, child, -SCORE_INFINITE, &rest});
    memcpy(line->plans + 1, rest.plans, rest.count * sizeof *rest.plans);
    line->count += rest.count;
    return blended(blend, score);
}

/* Steps 1, 2 and 5: at the root. */

static Candidate from_seed(Worker *worker, const Start *start, int round, Annealing annealing) {
    Root *root = worker->root;
    TurnPicker picker;
    turn_picker_init(&picker, &start->position, 0);
    if (root->expected.count)
        turn_picker_add(&picker, &worker->proposer, root->expected);
    Tactics tactics;
    bool solved = root->limits->search_move_count <= 1;
    if (!solved)
        solver_solve(&start->position, (SolverQuery){~(UnitSet)0, EFFORT_NORMAL, AIM_ALL, 0},
                     &tactics);
    turn_picker_add_tactics(&picker, &worker->proposer, solved ? &root->tactics : &tactics, true);
    picker.next_seed = round * SEEDS_SKIPPED;
    return turn_picker_best(&picker, &worker->proposer, annealing);
}

/* Every other new turn comes from the seeds. The rest are a leading one, improved against its
 * refutations. With several lines, each in turn is kept unlike those before it. */
static RootTurn new_turn(Worker *worker, const RootJob *job, Start *start) {
    Root *root = worker->root;
    RootTurn leaders[MAX_MULTI_PV];
    int count = root_turns_leaders(&root->turns, leaders, MAX_MULTI_PV);
    int prefixes = int_max(root->limits->search_move_count, 1);
    int round = job->index / 2;
    int rank = (count > 1 ? round + job->depth : 0) % count;
    bool seeded = job->index % 2 == 0;
    const RootTurn *leader = &leaders[rank];
    enum { PREFIX_STRIDE = 5 }; /* so that each depth begins with other `search_moves` */
    root_start(root, seeded ? (round + job->depth * PREFIX_STRIDE) % prefixes : leader->prefix,
               start);
    if (start->whole)
        return root_turn_of(start,
                            score_turn(&worker->proposer.scorer, parent_at(&start->position, 0),
                                       start->last, -SCORE_INFINITE));

    NodeEffort effort = effort_at(0, job->depth);
    Plan avoided[MAX_MULTI_PV];
    Annealing annealing = {0, effort.steps, SCORE_DECIDED, effort.looks_ahead, avoided, 0};
    for (int better = 0; better < rank; better++)
        if (leaders[better].prefix == start->prefix)
            avoided[annealing.avoided_count++] = leaders[better].candidate.plan;
    if (annealing.against_killers && leader->line.count > 1)
        killers_note(worker->proposer.scorer.killers[1], leader->line.plans[1]);
    if (seeded)
        return root_turn_of(start, from_seed(worker, start, round / prefixes, annealing));
    MovePool pool;
    move_pool_init(&pool, &start->position);
    return root_turn_of(start, anneal(&worker->proposer, &pool, leader->candidate, annealing));
}

/* Only a win at once is proven. A longer one is tested for as long as the limits allow. */
static bool has_wanted_mate(Root *root) {
    RootTurn best;
    int mate = root_turns_leaders(&root->turns, &best, 1) ? score_mate(best.score) : 0;
    return mate == 1 ? root->limits->mate || root->turns.shape.lines == 1
                     : mate > 0 && mate <= root->limits->mate && best.depth > TRUSTED_DEPTH;
}

static void withdraw_claim(RootTurn *turn) {
    turn->forced = false;
    turn->score = turn->candidate.score;
    turn->line.count = 1;
}

/* Searches a turn to the job's depth. One that would be reported is also checked for mates. A win
 * is tested as soon as it is claimed; after that, both wins and losses are at each depth. */
static void search_root_turn(Worker *worker, const RootJob *job, const Start *start,
                             RootTurn *turn) {
    Root *root = worker->root;
    turn->depth = job->depth;
    ScoreWindow window = {root_turns_alpha(&root->turns, job), SCORE_INFINITE};
    if (turn->forced) {
        if (turn->score < window.alpha || root_mates_test_claim(worker, &start->position, turn))
            return;
        root->refuted = turn->refuted = true;
        withdraw_claim(turn);
        /* At once, since the search may end before it has another score. */
        root_turns_enter(&root->turns, NULL, turn);
    }
    turn->score =
        search_turn(worker, &start->position, 0, job->depth, turn->candidate, window, &turn->line);
    if (turn->score <= window.alpha)
        return;
    RootTurn searched = *turn;
    if (job->depth > 1)
        root_mates_judge(worker, &start->position, turn);
    if (turn->forced && turn->score < 0)
        root->threatened = true;
    if (score_mate(turn->score) > 1 && !root_mates_test_claim(worker, &start->position, turn)) {
        root->refuted = true;
        *turn = searched;
        if (score_is_decided(turn->score))
            withdraw_claim(turn);
    }
}

/* Enters a forced win, or a faster one, if it can be found; and defenses if there is a threat. */
static void add_mate_turns(Worker *worker, const RootJob *job) {
    Root *root = worker->root;
    RootTurn best;
    Start start;
    root_turns_leaders(&root->turns, &best, 1);
    root_start(root, best.prefix, &start);
    best.depth = job->depth;
    int mate = score_mate(best.score);
    bool due = atomic_exchange(&root->refuted, false) || mate > 0 || root_mates_due(job->depth);
    if (start.whole)
        return;
    if (due &&
        root_mates_find_win(worker, &start.position, mate > 0 ? mate - 1 : MAX_MATE_TURNS, &best)) {
        best.key = root_turn_of(&start, best.candidate).key;
        if (root_mates_test_claim(worker, &start.position, &best))
            root_turns_enter(&root->turns, NULL, &best);
        else
            root->refuted = true;
        return;
    }
    Plan defenses[MOST_DEFENSES];
    int count = atomic_exchange(&root->threatened, false)
                    ? root_mates_find_defenses(worker, &start.position, job->depth, defenses)
                    : 0;
    for (int index = 0; index < count; index++) {
        RootTurn turn =
            root_turn_of(&start, score_turn(&worker->proposer.scorer, parent_at(&start.position, 0),
                                            defenses[index], -SCORE_INFINITE));
        search_root_turn(worker, job, &start, &turn);
        if (!worker_is_stopped(worker))
            root_turns_enter(&root->turns, NULL, &turn);
    }
}

static JobFate do_job(Worker *worker, const RootJob *job) {
    Root *root = worker->root;
    if (!job->known && job->index == 0)
        add_mate_turns(worker, job);
    if (has_wanted_mate(root))
        return JOB_ABANDONED;
    Start start;
    if (job->known)
        root_start(root, job->turn.prefix, &start);
    RootTurn turn = job->known ? job->turn : new_turn(worker, job, &start);
    turn.depth = job->depth;
    if (!job->known && root_turns_has(&root->turns, turn.key, job->depth))
        return worker_is_stopped(worker) ? JOB_ABANDONED : JOB_REPEATED;
    RootTurn searched = turn;
    search_root_turn(worker, job, &start, &searched);
    if (!worker_is_stopped(worker)) {
        bool repeated = root_turns_has(&root->turns, turn.key, job->depth);
        root_turns_enter(&root->turns, job, &searched);
        return repeated ? JOB_REPEATED : JOB_USED;
    }
    /* Until replies are searched, a turn that was cut short is as good as any. */
    if (!job->known &&
        (job->depth == 1 || (!effort_looks_ahead(job->depth) && !turn.candidate.sharp)))
        root_turns_enter(&root->turns, NULL, &turn);
    return JOB_ABANDONED;
}

bool search_next_job(Worker *worker) {
    Root *root = worker->root;
    RootJob job;
    if (worker_is_stopped(worker) || has_wanted_mate(root) ||
        !root_turns_take_job(&root->turns, &root->timeman, &job))
        return false;
    if (root->turns.shape.threads > 1)
        root_share(worker);
    uint64_t nodes_before = worker->proposer.scorer.budget.spent;
    JobFate fate = do_job(worker, &job);
    root_turns_finish_job(&root->turns, &job, fate,
                          worker->proposer.scorer.budget.spent - nodes_before);
    return fate != JOB_ABANDONED;
}
