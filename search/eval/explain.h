/* What the static evaluation of a position is made of. */
#pragma once

#include "search/eval/net.h"

enum { MAX_EVALUATION_TERMS = UNIT_KINDS + 2 };

/* The mover's values less the other side's add up to the total. */
typedef struct {
    int total; /* for the mover; 100 is one infantry */
    int term_count;
    struct {
        const char *name;
        int value[SIDES];
    } terms[MAX_EVALUATION_TERMS];
} Explanation;

/* A net has no terms of its own. So these are: for each kind of unit, what the score loses without
 * each of them, summed; the best capture that is open; and the rest. The game must not be over. */
void explain_position(const Net *net, const Position *position, Explanation *explanation);
