#include "search/analysis.h"

#include "search/tactics/make_turn.h"
#include "search/tactics/solver.h"
#include "src/game/makemove.h"

SIMD_DISPATCH(solver_solve)

static void solve_thoroughly(const Position *position, SimdPath path, Tactics *tactics) {
    solver_solve_on[path](position, (SolverQuery){~(UnitSet)0, EFFORT_MOST, AIM_ALL, 0}, tactics);
}

static Turn actions_of(const Position *position, Plan plan) {
    Position after;
    return make_turn_actions(position, plan, &after);
}

int analysis_captures(const Position *position, SimdPath path, Capture captures[MAX_UNITS]) {
    if (outcome_is_over(position->outcome))
        return 0;
    Tactics tactics;
    solve_thoroughly(position, path, &tactics);
    int count = 0;
    FOR_EACH_BIT (unit, tactics.killed)
        captures[count++] =
            (Capture){tactics.attacks[unit].target, actions_of(position, tactics.attacks[unit])};
    return count;
}

static int compare_threats(const void *left, const void *right) {
    const Threat *a = left;
    const Threat *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->target - b->target;
}

int analysis_threats(const Position *position, SimdPath path, Threat threats[MAX_THREATS]) {
    Position passed = *position;
    make_end_turn(&passed, NO_UNIT);
    if (outcome_is_over(position->outcome) || outcome_is_over(passed.outcome))
        return 0;
    Tactics tactics;
    solve_thoroughly(&passed, path, &tactics);
    int count = 0;
    FOR_EACH_BIT (unit, tactics.killed)
        threats[count++] = (Threat){THREAT_CAPTURE, tactics.attacks[unit].target,
                                    actions_of(&passed, tactics.attacks[unit])};
    FOR_EACH_BIT (index, tactics.raided)
        threats[count++] =
            (Threat){THREAT_ARSENAL, position_arsenal(position, position->turn.side, index)->square,
                     actions_of(&passed, tactics.raid_on[index])};
    if (tactics.wins)
        threats[count++] = (Threat){THREAT_WIN, NO_SQUARE, actions_of(&passed, tactics.win)};
    qsort(threats, (size_t)count, sizeof *threats, compare_threats);
    return count;
}
