/* What a depth buys. It is a doubling of effort, not a turn: longer annealing, more candidates, and
 * every few depths one more turn of look-ahead. */
#pragma once

#include "search/params.h"
#include "src/base/integer.h"

#include <stdbool.h>

enum { DEPTHS_PER_TURN = 3, LEAST_DEPTH = -2 * DEPTHS_PER_TURN };

typedef struct {
    int width, steps; /* how many candidates a node makes, and with how many steps each */
    bool looks_ahead; /* it searches the replies to them */
} NodeEffort;

static inline bool effort_looks_ahead(int depth) {
    return depth > DEPTHS_PER_TURN;
}

/* At 0 or less, only kills are searched. */
static inline int effort_reply_depth(int depth) {
    return depth - DEPTHS_PER_TURN;
}

static inline NodeEffort effort_at(const Params *params, int ply, int depth) {
    enum { MOST_STEPS = 20000, MOST_DOUBLINGS = 20 };
    enum { LAST_NARROW_DEPTH = 15 }; /* after which the steps are all but at their most */
    bool looks_ahead = effort_looks_ahead(depth);
    int width = looks_ahead ? effort_reply_depth(depth) + (ply == 0) : 1;
    if (depth > LAST_NARROW_DEPTH)
        width += 1 << int_min(depth - LAST_NARROW_DEPTH, MOST_DOUBLINGS);
    int steps = (ply ? params->reply_steps : params->root_steps)
                << int_clamp(depth, 0, MOST_DOUBLINGS);
    return (NodeEffort){width, int_clamp(steps / width, 1, MOST_STEPS), looks_ahead};
}
