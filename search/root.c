#include "search/root.h"

#include "search/effort.h"
#include "search/root_raids.h"
#include "search/score.h"
#include "search/tactics/make_turn.h"
#include "search/tactics/raids.h"
#include "search/turns/turn_picker.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"

enum { FEW_NODES = 1000 };  /* beside which the solver would take most of the time */
enum { TRUSTED_DEPTH = 7 }; /* to which a win is tested before it ends a search for one */
enum { MOST_LISTING_STEPS = 20000 };
enum { SEEDS_SKIPPED = 2 }; /* more by each round, so that other ideas get their replies searched */

/* Where a root move's plan is played: the root, or after one of the `search_moves`. */
typedef struct {
    Position position;
    int prefix;
    bool whole; /* the prefix is a whole turn; then the position is before its last action */
    Plan last;  /* and this is that action */
} Start;

static void start_at(const Root *root, int prefix, Start *start) {
    position_copy(&start->position, root->position);
    start->prefix = prefix;
    start->whole = false;
    for (int index = 0;
         root->limits->search_move_count && index < root->limits->search_moves[prefix].count;
         index++) {
        Action action = root->limits->search_moves[prefix].actions[index];
        Position next = start->position;
        make_action(&next, action);
        start->whole = next.turn.side != root->position->turn.side || outcome_is_over(next.outcome);
        start->last = plan_with(plan_empty(), action);
        if (!start->whole)
            start->position = next;
    }
}

static RootMove unsearched(const Start *start, Candidate candidate) {
    Position after;
    make_turn(&start->position, &candidate.plan, &after);
    return (RootMove){candidate,
                      start->prefix,
                      position_key(&after),
                      {1, {candidate.plan}},
                      candidate.score,
                      score_is_decided(candidate.score),
                      false,
                      false};
}

static void enter_plan(Root *root, SearchThread *thread, const Start *start, Plan plan) {
    RootMove move =
        unsearched(start, score_turn(thread, &start->position, 0, plan, -SCORE_INFINITE));
    root_moves_enter(&root->moves, NULL, &move);
}

/* Goes through the legal turns until there is one for each line. Annealing finds better ones, but
 * might not find all where they are few. */
static void list_turns(Root *root, SearchThread *thread, const Start *start,
                       const Position *position, Plan plan, int *steps_left) {
    ActionList list;
    movegen_list_actions(position, &list);
    while (list.count-- && root->moves.count < root->moves.shape.lines && --*steps_left > 0) {
        Plan longer = plan_with(plan, list.actions[list.count]);
        Position after;
        position_copy(&after, position);
        make_action(&after, list.actions[list.count]);
        if (after.turn.side == position->turn.side && !outcome_is_over(after.outcome))
            list_turns(root, thread, start, &after, longer, steps_left);
        else if (!root_moves_has(&root->moves, position_key(&after), 0))
            enter_plan(root, thread, start, longer);
    }
}

static void solve(const SearchThread *thread, const Position *position, bool keen,
                  Tactics *tactics) {
    keen &= timeman_most_nodes(thread->shared->timeman) >= FEW_NODES;
    solver_solve(position,
                 (SolverQuery){~(UnitSet)0, keen ? EFFORT_KEEN : EFFORT_NORMAL, AIM_ALL, 0},
                 tactics);
}

static Plan first_plan(const Start *start, const Tactics *tactics, Plan otherwise) {
    const Army *enemy = &start->position.armies[side_other(start->position.turn.side)];
    return start->whole      ? start->last
           : tactics->wins   ? tactics->win
           : tactics->killed ? tactics->attacks[solver_best_prize(enemy, tactics->killed)]
                             : otherwise;
}

bool root_open(Root *root, SearchThread *thread) {
    int prefixes = root->limits->search_move_count;
    TtEntry entry;
    bool hashed =
        !prefixes && tt_probe(thread->shared->table, position_key(root->position), &entry);
    root->expected = hashed ? entry.plan : plan_empty();
    root->threatened = root->refuted = false;
    Start start;
    for (int prefix = 0; prefix == 0 || (prefix < prefixes && !thread_stopped(thread)); prefix++) {
        start_at(root, prefix, &start);
        solve(thread, &start.position, prefixes <= 1, &root->tactics);
        enter_plan(root, thread, &start, first_plan(&start, &root->tactics, root->expected));
    }
    int steps_left = MOST_LISTING_STEPS;
    for (int prefix = 0;
         prefix < int_max(prefixes, 1) && root->moves.count < root->moves.shape.lines; prefix++) {
        start_at(root, prefix, &start);
        if (start.whole)
            enter_plan(root, thread, &start, start.last);
        else
            list_turns(root, thread, &start, &start.position, plan_empty(), &steps_left);
    }
    return root->moves.moves[0].score < SCORE_DECIDED;
}

static Candidate from_seed(const Root *root, SearchThread *thread, const Start *start, int round,
                           Annealing annealing) {
    TurnPicker picker;
    turn_picker_init(&picker, &start->position, 0);
    if (root->expected.count)
        turn_picker_add(&picker, thread, root->expected);
    Tactics tactics;
    bool solved = root->limits->search_move_count <= 1;
    if (!solved)
        solve(thread, &start->position, false, &tactics);
    turn_picker_add_tactics(&picker, thread, solved ? &root->tactics : &tactics, true);
    picker.next_seed = round * SEEDS_SKIPPED;
    return turn_picker_best(&picker, thread, annealing);
}

/* Every other new turn comes from the seeds. The rest are a leading one, improved against its
 * refutations. With several lines, each in turn is kept unlike those before it. */
static RootMove new_move(Root *root, SearchThread *thread, const RootJob *job, Start *start) {
    RootMove leaders[MAX_MULTI_PV];
    int count = root_moves_leaders(&root->moves, leaders, MAX_MULTI_PV);
    int prefixes = int_max(root->limits->search_move_count, 1);
    int round = job->index / 2;
    int rank = (count > 1 ? round + job->depth : 0) % count;
    bool seeded = job->index % 2 == 0;
    const RootMove *leader = &leaders[rank];
    start_at(root, seeded ? (round + job->depth * 5) % prefixes : leader->prefix, start);
    if (start->whole)
        return unsearched(start,
                          score_turn(thread, &start->position, 0, start->last, -SCORE_INFINITE));

    NodeEffort effort = effort_at(&thread->shared->params, 0, job->depth);
    Plan avoided[MAX_MULTI_PV];
    Annealing annealing = {0, effort.steps, SCORE_DECIDED, effort.looks_ahead, avoided, 0};
    for (int better = 0; better < rank; better++)
        if (leaders[better].prefix == start->prefix)
            avoided[annealing.avoided_count++] = leaders[better].candidate.plan;
    if (annealing.against_killers && leader->line.count > 1)
        killers_note(thread->killers[1], leader->line.plans[1]);
    if (seeded)
        return unsearched(start, from_seed(root, thread, start, round / prefixes, annealing));
    MovePool pool;
    move_pool_init(&pool, &start->position);
    return unsearched(start, anneal(thread, &pool, leader->candidate, annealing));
}

/* Only a win at once is proven. A longer one is tested for as long as the limits allow. */
static bool has_wanted_mate(Root *root) {
    RootMove best;
    int mate = root_moves_leaders(&root->moves, &best, 1) ? score_mate(best.score) : 0;
    return mate == 1 ? root->limits->mate || root->moves.shape.lines == 1
                     : mate > 0 && mate <= root->limits->mate && best.depth > TRUSTED_DEPTH;
}

/* Searches a move to the job's depth. One that would be reported is also checked for raids, and a
 * win or a loss that it claims is tested. */
static void search_move(Root *root, SearchThread *thread, const RootJob *job, const Start *start,
                        RootMove *move) {
    move->depth = job->depth;
    ScoreWindow window = {root_moves_alpha(&root->moves, job), SCORE_INFINITE};
    if (move->forced) {
        if (move->score < window.alpha || root_raids_test_claim(thread, &start->position, move))
            return;
        root->refuted = move->refuted = true;
        move->forced = false;
    }
    move->score = alphabeta_try(thread, &start->position, 0, job->depth, move->candidate, window,
                                &move->line);
    if (move->score > window.alpha && job->depth > 1)
        root_raids_judge(thread, &start->position, move);
    if (move->forced && move->score < 0)
        root->threatened = true;
    if (move->score > window.alpha && score_mate(move->score) > 1 &&
        !root_raids_test_claim(thread, &start->position, move)) {
        move->forced = false;
        move->score = move->candidate.score;
        move->line.count = 1;
    }
}

/* Enters a forced win, or a faster one, if it can be found; and defenses if there is a threat. */
static void add_raid_moves(Root *root, SearchThread *thread, const RootJob *job) {
    RootMove best;
    Start start;
    root_moves_leaders(&root->moves, &best, 1);
    start_at(root, best.prefix, &start);
    best.depth = job->depth;
    int mate = score_mate(best.score);
    bool due = atomic_exchange(&root->refuted, false) || mate > 0 || root_raids_due(job->depth);
    if (start.whole)
        return;
    if (due &&
        root_raids_find_win(thread, &start.position, mate > 0 ? mate - 1 : RAID_MAX_TURNS, &best)) {
        best.key = unsearched(&start, best.candidate).key;
        if (root_raids_test_claim(thread, &start.position, &best))
            root_moves_enter(&root->moves, NULL, &best);
        else
            root->refuted = true;
        return;
    }
    Plan defenses[MOST_DEFENSES];
    int count = atomic_exchange(&root->threatened, false)
                    ? root_raids_find_defenses(thread, &start.position, job->depth, defenses)
                    : 0;
    for (int index = 0; index < count; index++) {
        RootMove move = unsearched(
            &start, score_turn(thread, &start.position, 0, defenses[index], -SCORE_INFINITE));
        search_move(root, thread, job, &start, &move);
        if (!thread_stopped(thread))
            root_moves_enter(&root->moves, NULL, &move);
    }
}

static JobFate do_job(Root *root, SearchThread *thread, const RootJob *job) {
    if (!job->known && job->index == 0)
        add_raid_moves(root, thread, job);
    if (has_wanted_mate(root))
        return JOB_ABANDONED;
    Start start;
    if (job->known)
        start_at(root, job->move.prefix, &start);
    RootMove move = job->known ? job->move : new_move(root, thread, job, &start);
    move.depth = job->depth;
    if (!job->known && root_moves_has(&root->moves, move.key, job->depth))
        return thread_stopped(thread) ? JOB_ABANDONED : JOB_REPEATED;
    RootMove searched = move;
    search_move(root, thread, job, &start, &searched);
    if (!thread_stopped(thread)) {
        bool repeated = root_moves_has(&root->moves, move.key, job->depth);
        root_moves_enter(&root->moves, job, &searched);
        return repeated ? JOB_REPEATED : JOB_USED;
    }
    /* Until replies are searched, a turn that was cut short is as good as any. */
    if (!job->known &&
        (job->depth == 1 || (!effort_looks_ahead(job->depth) && !move.candidate.sharp)))
        root_moves_enter(&root->moves, NULL, &move);
    return JOB_ABANDONED;
}

bool root_work(Root *root, SearchThread *thread) {
    RootJob job;
    if (thread_stopped(thread) || has_wanted_mate(root) ||
        !root_moves_take_job(&root->moves, thread->shared->timeman, &job))
        return false;
    if (root->shared_history)
        shared_history_sync(root->shared_history, thread, root->position);
    uint64_t nodes_before = thread->nodes;
    JobFate fate = do_job(root, thread, &job);
    root_moves_finish_job(&root->moves, &job, fate, thread->nodes - nodes_before);
    return fate != JOB_ABANDONED;
}

Line root_line(const Root *root, const RootMove *move) {
    Start start;
    start_at(root, move->prefix, &start);
    Line line = {0};
    for (Position *position = &start.position;
         line.count < move->line.count && !outcome_is_over(position->outcome); line.count++) {
        Position before = *position;
        line.turns[line.count] = make_turn_actions(&before, move->line.plans[line.count], position);
    }
    if (root->limits->search_move_count) {
        Turn turn = root->limits->search_moves[move->prefix];
        for (int index = 0; !start.whole && index < line.turns[0].count; index++)
            turn.actions[turn.count++] = line.turns[0].actions[index];
        line.turns[0] = turn;
    }
    return line;
}
