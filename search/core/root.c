#include "search/core/root.h"

#include "search/allotment.h"
#include "search/core/menu.h"
#include "search/score.h"

enum { FEW_NODES = 1000 }; /* beside which the solver would take most of the time */

static void fill_menu(Menu *menu, const Root *root, Worker *worker) {
    menu_init(menu, root->position, 0);
    if (root->has_expected)
        menu_add(menu, worker, root->expected);
    menu_add_tactics(menu, worker, &root->tactics, true);
}

bool root_open(Root *root, Worker *worker) {
    uint64_t nodes = worker->mission->budget->node_limit;
    int effort = nodes && nodes < FEW_NODES ? EFFORT_NORMAL : EFFORT_KEEN;
    solver_solve(root->position, (Quest){~(UnitSet)0, effort, AIM_ALL}, &root->tactics);
    Entry entry;
    root->has_expected = table_probe(worker->mission->table, position_key(root->position), &entry);
    if (root->has_expected)
        root->expected = entry.plan;

    const Tactics *tactics = &root->tactics;
    Plan plan = root->has_expected ? root->expected : plan_empty();
    if (tactics->wins)
        plan = tactics->win;
    else if (tactics->killed)
        plan = tactics->attacks[solver_best_prize(
            &root->position->armies[side_other(root->position->turn.side)], tactics->killed)];
    Candidate first = judge_plan(worker, root->position, 0, plan, -SCORE_INFINITE);
    podium_enter(&root->podium, NULL,
                 &(Contender){first, {1, {first.plan}}, first.score, tactics->wins});
    return !tactics->wins;
}

/* Every other new candidate is the best turn, improved against its refutations. The rest grow from
 * the seeds. */
static Candidate grow(Root *root, Worker *worker, const Job *job) {
    Contender leaders[MAX_MULTI_PV];
    podium_leaders(&root->podium, leaders);
    Allotment allotment = allotment_at(0, job->depth);
    Annealing annealing = {0, allotment.steps, SCORE_DECIDED, allotment.looks_ahead};
    if (annealing.wary && leaders[0].line.count > 1)
        killers_note(worker->killers[1], leaders[0].line.plans[1]);
    Menu menu;
    if (job->index % 2) {
        fill_menu(&menu, root, worker);
        return menu_grow(&menu, worker, job->index / 2, annealing);
    }
    menu_init(&menu, root->position, 0);
    return anneal(worker, &menu.repertoire, leaders[0].candidate, annealing);
}

bool root_work(Root *root, Worker *worker) {
    Job job;
    if (worker_stopped(worker) || !podium_take_job(&root->podium, worker->mission->budget, &job))
        return false;
    if (root->exchange)
        exchange_visit(root->exchange, worker, root->position);
    Contender contender = {.candidate = job.known ? job.candidate : grow(root, worker, &job),
                           .depth = job.depth};
    if (job.known || !podium_knows(&root->podium, &contender.candidate.plan, job.depth)) {
        ScoreWindow window = {podium_alpha(&root->podium, &job), SCORE_INFINITE};
        contender.score = alphabeta_try(worker, root->position, 0, job.depth, contender.candidate,
                                        window, &contender.line);
        /* At the first depth, a turn that was cut short is better than none. */
        if (!worker_stopped(worker))
            podium_enter(&root->podium, &job, &contender);
        else if (job.depth == 1 && !job.known)
            podium_enter(&root->podium, NULL,
                         &(Contender){contender.candidate,
                                      {1, {contender.candidate.plan}},
                                      contender.candidate.score,
                                      1});
    }
    if (worker_stopped(worker))
        return false;
    podium_finish_job(&root->podium, &job);
    return true;
}
