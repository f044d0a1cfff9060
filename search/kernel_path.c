#include "search/kernel.h"

const SearchKernel *search_kernel_here(void) {
    static const SearchKernel kernel = {
        .solve = solver_solve,
        .evaluate = evaluate,
        .open_root = root_open,
        .work = root_work,
        .line = root_line,
    };
    return &kernel;
}
