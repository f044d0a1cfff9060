#include "search/turns/score_turn.h"

#include "search/score.h"
#include "search/tactics/solver.h"
#include "search/turns/make_turn.h"
#include "src/game/army.h"

/* Not a decided score, which takes a search of the defences; but worse than any other. */
enum { COST_OF_ALLOWING_A_WIN = 8000 };

/* A turn against which the known replies are all bad probably has a good one that is not known. */
enum { BENEFIT_OF_THE_DOUBT = 50 };

bool score_game_over(const SearchThread *thread, const Position *position, int ply, int *score) {
    *score = 0;
    if (outcome_is_win(position->outcome))
        *score =
            position->outcome.winner == position->turn.side ? SCORE_WIN - ply : ply - SCORE_WIN;
    return search_is_over(thread->shared, position);
}

static inline int with_campaign(const SearchThread *thread, const Position *position, int score) {
    const Campaign *campaign = &thread->shared->campaign;
    int progress = campaign_progress(campaign, position);
    score += campaign->side == position->turn.side ? progress : -progress;
    return int_clamp(score, -SCORE_EVALUATION_LIMIT, SCORE_EVALUATION_LIMIT);
}

int score_static(SearchThread *thread, const Position *position) {
    return with_campaign(thread, position, evaluate(&thread->evaluator, position).calm);
}

static inline int prize_for(const SearchThread *thread, const Position *position, UnitSet killed) {
    const Army *victims = &position->armies[side_other(position->turn.side)];
    return killed ? evaluate_prize(thread->shared->weights,
                                   victims->kind[solver_best_prize(victims, killed)])
                  : 0;
}

/* The kill that answered the last candidate mostly answers the next, which is much like it. */
static inline int prize_of_refutation(const SearchThread *thread, const Position *position,
                                      Plan refutation, UnitSet shaky) {
    Side victim = side_other(position->turn.side);
    int target = refutation.target == NO_SQUARE
                     ? NO_UNIT
                     : army_unit_at(&position->armies[victim], refutation.target);
    if (target == NO_UNIT || !bits_have(shaky, target))
        return 0;
    Position after;
    make_turn(position, &refutation, &after);
    return prize_for(thread, position,
                     position->armies[victim].alive & ~after.armies[victim].alive);
}

/* What the mover gains by its best kill, or by any that gains more than `enough`. Against the
 * evaluation's estimate alone, this measured 127 Elo, give or take 39, in 200 games at 1,000 nodes.
 */
static inline int proven_prize(SearchThread *thread, const Position *position, int ply,
                               Evaluation evaluation, int enough) {
    int prize = prize_of_refutation(thread, position, thread->refutations[ply], evaluation.shaky);
    if (prize > enough)
        return prize;
    Tactics tactics;
    Aim aim =
        evaluate_prize(thread->shared->weights, INFANTRY) > enough ? AIM_ANY_KILL : AIM_BEST_KILL;
    solver_solve(position, (SolverQuery){evaluation.shaky, EFFORT_GLANCE, aim}, &tactics);
    if (tactics.wins)
        return COST_OF_ALLOWING_A_WIN;
    if (!tactics.killed)
        return prize;
    thread->refutations[ply] = tactics.attacks[bits_first(tactics.killed)];
    return int_max(prize, prize_for(thread, position, tactics.killed));
}

/* Leaves the position that the plan leads to in `after`. */
static inline Candidate judge(SearchThread *thread, const Position *position, int ply, Plan plan,
                              int floor, Position *after) {
    make_turn(position, &plan, after);
    thread_count_node(thread);
    int score = 0;
    if (score_game_over(thread, after, ply + 1, &score))
        return (Candidate){plan, -score, -score, false};
    Evaluation evaluation = evaluate(&thread->evaluator, after);
    score = -with_campaign(thread, after, evaluation.calm);
    int prize = 0;
    if (score >= floor && (evaluation.shaky || evaluation.mortal) &&
        !thread->shared->ignores_threats)
        prize = proven_prize(thread, after, ply, evaluation, score - floor);
    return (Candidate){plan, score - prize, score - prize, prize != 0};
}

Candidate score_turn(SearchThread *thread, const Position *position, int ply, Plan plan,
                     int floor) {
    Position after;
    return judge(thread, position, ply, plan, floor, &after);
}

Candidate score_against_killers(SearchThread *thread, const Position *position, int ply, Plan plan,
                                int floor) {
    Position after;
    Candidate candidate = judge(thread, position, ply, plan, floor - BENEFIT_OF_THE_DOUBT, &after);
    int ending = 0;
    if (score_game_over(thread, &after, ply + 1, &ending))
        return candidate;
    candidate.merit += BENEFIT_OF_THE_DOUBT;
    const Plan *replies = thread->killers[ply + 1];
    for (int index = 0; index < KILLERS && replies[index].count && candidate.merit >= floor &&
                        !thread_stopped(thread);
         index++) {
        Candidate reply = score_turn(thread, &after, ply + 1, replies[index], -candidate.merit);
        candidate.merit = int_min(candidate.merit, -reply.score);
    }
    return candidate;
}
