#include "search/core/judge.h"

#include "search/core/replay.h"
#include "search/core/solver.h"
#include "search/score.h"
#include "src/game/core/army.h"

/* Not a decided score, which takes a search of the defences; but worse than any other. */
enum { COST_OF_ALLOWING_A_WIN = 8000 };

/* A turn against which the known replies are all bad probably has a good one that is not known. */
enum { BENEFIT_OF_THE_DOUBT = 50 };

bool judge_ending(const Worker *worker, const Position *position, int ply, int *score) {
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return mission_is_over(worker->mission, position);
}

static inline int with_campaign(const Worker *worker, const Position *position, int score) {
    const Campaign *campaign = &worker->mission->campaign;
    int progress = campaign_progress(campaign, position);
    score += campaign->side == position->turn.side ? progress : -progress;
    return int_clamp(score, -SCORE_EVALUATION_LIMIT, SCORE_EVALUATION_LIMIT);
}

int judge_calm(Worker *worker, const Position *position) {
    return with_campaign(worker, position, evaluate(&worker->evaluator, position).calm);
}

static inline int prize_for(const Worker *worker, const Position *position, UnitSet killed) {
    const Army *victims = &position->armies[side_other(position->turn.side)];
    return killed ? evaluate_prize(worker->mission->weights,
                                   victims->kind[solver_best_prize(victims, killed)])
                  : 0;
}

/* The kill that answered the last candidate mostly answers the next, which is much like it. */
static inline int prize_of_refutation(const Worker *worker, const Position *position,
                                      Plan refutation, UnitSet shaky) {
    Side victim = side_other(position->turn.side);
    int target = refutation.target == NO_SQUARE
                     ? NO_UNIT
                     : army_unit_at(&position->armies[victim], refutation.target);
    if (target == NO_UNIT || !bits_have(shaky, target))
        return 0;
    Position after;
    replay_plan(position, &refutation, &after);
    return prize_for(worker, position,
                     position->armies[victim].alive & ~after.armies[victim].alive);
}

/* What the mover gains by its best kill, or by any that gains more than `enough`. Against the
 * evaluation's estimate alone, this measured 127 Elo, give or take 39, in 200 games at 1,000 nodes.
 */
static inline int proven_prize(Worker *worker, const Position *position, int ply,
                               Evaluation evaluation, int enough) {
    int prize = prize_of_refutation(worker, position, worker->refutations[ply], evaluation.shaky);
    if (prize > enough)
        return prize;
    Tactics tactics;
    Aim aim =
        evaluate_prize(worker->mission->weights, INFANTRY) > enough ? AIM_ANY_KILL : AIM_BEST_KILL;
    solver_solve(position, (Quest){evaluation.shaky, EFFORT_GLANCE, aim}, &tactics);
    if (tactics.wins)
        return COST_OF_ALLOWING_A_WIN;
    if (!tactics.killed)
        return prize;
    worker->refutations[ply] = tactics.attacks[bits_first(tactics.killed)];
    return int_max(prize, prize_for(worker, position, tactics.killed));
}

/* Leaves the position that the plan leads to in `after`. */
static inline Candidate judge(Worker *worker, const Position *position, int ply, Plan plan,
                              int floor, Position *after) {
    replay_plan(position, &plan, after);
    worker_count_node(worker);
    int score = 0;
    if (judge_ending(worker, after, ply + 1, &score))
        return (Candidate){plan, -score, -score, false};
    Evaluation evaluation = evaluate(&worker->evaluator, after);
    score = -with_campaign(worker, after, evaluation.calm);
    int prize = 0;
    if (score >= floor && (evaluation.shaky || evaluation.mortal) && !worker->mission->heedless)
        prize = proven_prize(worker, after, ply, evaluation, score - floor);
    return (Candidate){plan, score - prize, score - prize, prize != 0};
}

Candidate judge_plan(Worker *worker, const Position *position, int ply, Plan plan, int floor) {
    Position after;
    return judge(worker, position, ply, plan, floor, &after);
}

Candidate judge_warily(Worker *worker, const Position *position, int ply, Plan plan, int floor) {
    Position after;
    Candidate candidate = judge(worker, position, ply, plan, floor - BENEFIT_OF_THE_DOUBT, &after);
    int ending = 0;
    if (judge_ending(worker, &after, ply + 1, &ending))
        return candidate;
    candidate.merit += BENEFIT_OF_THE_DOUBT;
    const Plan *replies = worker->killers[ply + 1];
    for (int index = 0; index < KILLERS && replies[index].count && candidate.merit >= floor &&
                        !worker_stopped(worker);
         index++) {
        Candidate reply = judge_plan(worker, &after, ply + 1, replies[index], -candidate.merit);
        candidate.merit = int_min(candidate.merit, -reply.score);
    }
    return candidate;
}
