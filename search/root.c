#include "search/root.h"

#include "search/allotment.h"
#include "search/score.h"
#include "search/turns/turn_picker.h"

enum { FEW_NODES = 1000 }; /* beside which the solver would take most of the time */

static void fill_menu(TurnPicker *picker, const Root *root, SearchThread *thread) {
    turn_picker_init(picker, root->position, 0);
    if (root->has_expected)
        turn_picker_add(picker, thread, root->expected);
    turn_picker_add_tactics(picker, thread, &root->tactics, true);
}

bool root_open(Root *root, SearchThread *thread) {
    uint64_t nodes = thread->shared->timeman->node_limit;
    int effort = nodes && nodes < FEW_NODES ? EFFORT_NORMAL : EFFORT_KEEN;
    solver_solve(root->position, (SolverQuery){~(UnitSet)0, effort, AIM_ALL}, &root->tactics);
    TtEntry entry;
    root->has_expected = tt_probe(thread->shared->table, position_key(root->position), &entry);
    if (root->has_expected)
        root->expected = entry.plan;

    const Tactics *tactics = &root->tactics;
    Plan plan = root->has_expected ? root->expected : plan_empty();
    if (tactics->wins)
        plan = tactics->win;
    else if (tactics->killed)
        plan = tactics->attacks[solver_best_prize(
            &root->position->armies[side_other(root->position->turn.side)], tactics->killed)];
    Candidate first = score_turn(thread, root->position, 0, plan, -SCORE_INFINITE);
    root_moves_enter(&root->root_moves, NULL,
                     &(RootMove){first, {1, {first.plan}}, first.score, tactics->wins});
    return !tactics->wins;
}

/* Every other new candidate is the best turn, improved against its refutations. The rest grow from
 * the seeds. */
static Candidate grow(Root *root, SearchThread *thread, const Job *job) {
    RootMove leaders[MAX_MULTI_PV];
    root_moves_leaders(&root->root_moves, leaders);
    Allotment allotment = allotment_at(0, job->depth);
    Annealing annealing = {0, allotment.steps, SCORE_DECIDED, allotment.looks_ahead};
    if (annealing.wary && leaders[0].line.count > 1)
        killers_note(thread->killers[1], leaders[0].line.plans[1]);
    TurnPicker picker;
    if (job->index % 2) {
        fill_menu(&picker, root, thread);
        return turn_picker_grow(&picker, thread, job->index / 2, annealing);
    }
    turn_picker_init(&picker, root->position, 0);
    return anneal(thread, &picker.pool, leaders[0].candidate, annealing);
}

bool root_work(Root *root, SearchThread *thread) {
    Job job;
    if (thread_stopped(thread) ||
        !root_moves_take_job(&root->root_moves, thread->shared->timeman, &job))
        return false;
    if (root->shared_history)
        shared_history_sync(root->shared_history, thread, root->position);
    RootMove root_move = {.candidate = job.known ? job.candidate : grow(root, thread, &job),
                          .depth = job.depth};
    if (job.known || !root_moves_knows(&root->root_moves, &root_move.candidate.plan, job.depth)) {
        ScoreWindow window = {root_moves_alpha(&root->root_moves, &job), SCORE_INFINITE};
        root_move.score = alphabeta_try(thread, root->position, 0, job.depth, root_move.candidate,
                                        window, &root_move.line);
        /* At the first depth, a turn that was cut short is better than none. */
        if (!thread_stopped(thread))
            root_moves_enter(&root->root_moves, &job, &root_move);
        else if (job.depth == 1 && !job.known)
            root_moves_enter(&root->root_moves, NULL,
                             &(RootMove){root_move.candidate,
                                         {1, {root_move.candidate.plan}},
                                         root_move.candidate.score,
                                         1});
    }
    if (thread_stopped(thread))
        return false;
    root_moves_finish_job(&root->root_moves, &job);
    return true;
}
