#include "search/analysis.h"

#include "search/kernel.h"
#include "search/turns/make_turn.h"
#include "src/game/makemove.h"

_Static_assert((int)TERMS < (int)MAX_EVALUATION_TERMS, "an Explanation has room for every term");

static void solve_thoroughly(const Position *position, SimdPath path, Tactics *tactics) {
    search_kernel(path)->solve(position, (SolverQuery){~(UnitSet)0, EFFORT_THOROUGH, AIM_ALL},
                               tactics);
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

void analysis_trace(Evaluator *evaluator, const Position *position, SimdPath path, Trace *trace) {
    const SearchKernel *kernel = search_kernel(path);
    const Army *waiter = &position->armies[side_other(position->turn.side)];
    memset(trace, 0, sizeof *trace);
    Evaluation evaluation = kernel->evaluate_traced(evaluator, position, trace);
    Tactics tactics;
    kernel->solve(position, (SolverQuery){evaluation.shaky, EFFORT_GLANCE, AIM_BEST_KILL},
                  &tactics);
    if (tactics.killed)
        trace->count[ROLE_WAITER][TERM_PRIZE]
                    [waiter->kind[solver_best_prize(waiter, tactics.killed)]]++;
}

static int term_value(const Weights *weights, const Trace *trace, Role role, Term term) {
    int sum = 0;
    for (int index = 0; index < TERM_SIZE; index++)
        sum += weights->value[role][term][index] * trace->count[role][term][index];
    return sum;
}

bool analysis_explain(const Position *position, SimdPath path, Explanation *explanation) {
    Distances *distances = calloc(1, sizeof *distances);
    if (!distances)
        return false;
    distances_update(distances, position);
    const Weights *weights = weights_shipped();
    Trace trace;
    analysis_trace(&(Evaluator){.weights = weights, .distances = distances}, position, path,
                   &trace);
    free(distances);

    Side mover = position->turn.side;
    *explanation = (Explanation){.term_count = TERMS + 1};
    for (Term term = 0; term < TERMS; term++) {
        int *value = explanation->terms[term].value;
        explanation->terms[term].name = term_info(term)->name;
        value[mover] =
            weights_in_hundredths(weights, term_value(weights, &trace, ROLE_MOVER, term));
        value[side_other(mover)] =
            weights_in_hundredths(weights, term_value(weights, &trace, ROLE_WAITER, term));
        explanation->total += value[mover] - value[side_other(mover)];
    }
    explanation->terms[TERMS].name = "neural net";
    explanation->terms[TERMS].value[mover] = weights_in_hundredths(weights, trace.correction);
    explanation->total += explanation->terms[TERMS].value[mover];
    return true;
}
