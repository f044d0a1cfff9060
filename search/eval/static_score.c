#include "search/eval/static_score.h"

#include "search/tactics/solver.h"

StaticScore static_score_of(Evaluator *evaluator, const Position *position) {
    const ArmyFeatures *opponent = &evaluator->features.armies[ROLE_OPPONENT];
    int stand_pat = evaluate(evaluator, position);
    if (!opponent->threatened && !opponent->may_be_mated)
        return (StaticScore){stand_pat, {0, NO_UNIT}, false};
    Tactics tactics;
    solver_solve(position, (SolverQuery){opponent->threatened, EFFORT_LOW, AIM_BEST_KILL, 0},
                 &tactics);
    return (StaticScore){stand_pat, evaluate_gain(evaluator, tactics.killed), tactics.wins};
}
