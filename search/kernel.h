/* The search as compiled for one vector path; search/core has each function's contract. */
#pragma once

#include "search/root.h"

typedef struct {
    void (*solve)(const Position *position, SolverQuery query, Tactics *tactics);
    Evaluation (*evaluate_traced)(Evaluator *evaluator, const Position *position, Trace *trace);
    bool (*open_root)(Root *root, SearchThread *thread);
    bool (*work)(Root *root, SearchThread *thread);
} SearchKernel;

/* The path must be available. */
const SearchKernel *search_kernel(SimdPath path);

/* The kernel of the path that the caller is compiled for. */
const SearchKernel *search_kernel_here(void) PER_PATH(search_kernel_here);
