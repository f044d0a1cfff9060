/* The search as compiled for one vector path. */
#pragma once

#include "search/root.h"

typedef struct {
    void (*solve)(const Position *position, SolverQuery query, Tactics *tactics);
    int (*evaluate)(Evaluator *evaluator, const Position *position);
    bool (*open_root)(Root *root, SearchThread *thread);
    bool (*work)(Root *root, SearchThread *thread);
    Line (*line)(const Root *root, const RootMove *move);
} SearchKernel;

/* The path must be available. */
const SearchKernel *search_kernel(SimdPath path);

/* The kernel of the path that the caller is compiled for. */
const SearchKernel *search_kernel_here(void) PER_PATH(search_kernel_here);
