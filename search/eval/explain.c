#include "search/eval/explain.h"

#include "search/kernel.h"

_Static_assert((int)TERMS < (int)MAX_EVALUATION_TERMS, "an Explanation has room for every term");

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
