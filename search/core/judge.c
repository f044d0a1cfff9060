#include "search/core/judge.h"

#include "search/core/replay.h"
#include "search/core/solver.h"
#include "search/score.h"

/* Not a decided score, which takes a search of the defences; but worse than any other. */
enum { COST_OF_ALLOWING_A_WIN = 8000 };

bool judge_ending(const Worker *worker, const Position *position, int ply, int *score) {
    int64_t limit = worker->mission->turn_limit;
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return outcome_is_over(position->outcome) || (limit && position->turn.number > limit);
}

static inline int with_campaign(const Worker *worker, const Position *position, int score) {
    const Campaign *campaign = &worker->mission->campaign;
    int progress = campaign_progress(campaign, position);
    score += campaign->side == position->turn.side ? progress : -progress;
    return int_clamp(score, -SCORE_EVALUATION_LIMIT, SCORE_EVALUATION_LIMIT);
}

int judge_calm(const Worker *worker, const Position *position) {
    return with_campaign(worker, position, evaluate(&worker->mission->evaluator, position).calm);
}

/* What the mover gains by its best kill; 0 if it has none. */
static inline int proven_prize(const Worker *worker, const Position *position,
                               Evaluation evaluation) {
    Tactics tactics;
    tactics.wins = false;
    tactics.killed = evaluation.doomed;
    if (1 || evaluation.mortal)
        solver_solve(position, (Quest){evaluation.shaky, EFFORT_GLANCE, true}, &tactics);
    if (tactics.wins)
        return COST_OF_ALLOWING_A_WIN;
    if (!tactics.killed)
        return 0;
    const Army *victims = &position->armies[side_other(position->turn.side)];
    return evaluate_prize(worker->mission->evaluator.weights,
                          victims->kind[solver_best_prize(victims, tactics.killed)]);
}

Candidate judge_plan(Worker *worker, const Position *position, int ply, Plan plan, int floor) {
    Position after;
    Candidate candidate = {.plan = plan};
    replay_plan(position, &candidate.plan, &after);
    worker_count_node(worker);
    if (judge_ending(worker, &after, ply + 1, &candidate.score)) {
        candidate.score = -candidate.score;
        return candidate;
    }
    Evaluation evaluation = evaluate(&worker->mission->evaluator, &after);
    candidate.score = -with_campaign(worker, &after, evaluation.calm);
    if (candidate.score >= floor && (evaluation.shaky || evaluation.mortal) &&
        !worker->mission->heedless) {
        int prize = proven_prize(worker, &after, evaluation);
        candidate.score -= prize;
        candidate.sharp = prize != 0;
    }
    return candidate;
}
