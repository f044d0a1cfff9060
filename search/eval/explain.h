/* What the static evaluation of a position is made of. */
#pragma once

#include "search/eval/evaluate.h"

enum { MAX_EVALUATION_TERMS = 48 };

typedef struct {
    int total; /* for the mover; 100 is one infantry */
    int term_count;
    struct {
        const char *name;
        int value[SIDES]; /* what each side gets from the term */
    } terms[MAX_EVALUATION_TERMS];
} Explanation;

/* The static evaluation of a game that is not over, term by term. False when out of memory. */
bool analysis_explain(const Position *position, SimdPath path, Explanation *explanation);

/* The weights that make up a position's static score, the prize of a proven kill included. */
void analysis_trace(Evaluator *evaluator, const Position *position, SimdPath path, Trace *trace);
