/* Questions about one position that need no Searcher. Any thread may ask them. */
#pragma once

#include "search/eval/evaluate.h"
#include "src/game/action.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef struct {
    Square target;
    Turn turn; /* ends with the attack on the target */
} Capture;

/* The enemy units that the mover was found able to destroy this turn; returns how many. */
int analysis_captures(const Position *position, SimdPath path, Capture captures[MAX_UNITS]);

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
