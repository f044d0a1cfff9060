/* One army under evaluation: what has been found out about it so far. */
#pragma once

#include "search/eval/evaluate.h"
#include "search/eval/term_sum.h"
#include "search/tactics/line_cuts.h"
#include "search/tactics/threats.h"

typedef struct {
    Threats threats;
    Lanes spread; /* each unit's distance from the middle of the fighters */
    TermSum tally;
    const Position *position;
    const Distances *distances;
    const UnitTerrain *terrain_cache; /* of both sides */
    const Army *army, *enemy;
    Side side;
    UnitSet fighters, relays;
    UnitSet lit, lit_twice;
    LineCuts supply;
    Evaluation danger; /* without a score */
} ArmyEval;

LANES_INLINE UnitSet at_least(Lanes values, int least) {
    return lanes_to_bits(lanes_greater(values, lanes_splat(least - 1)));
}

/* An index that steps once for each 2^shift of the values, from 0 at `lowest`. */
LANES_INLINE Lanes steps_from(Lanes values, int lowest, int shift) {
    Lanes bounded = lanes_min(lanes_max(values, lanes_splat(lowest)), lanes_splat(lowest + 100));
    return lanes_shift_down(lanes_subtract(bounded, lanes_splat(lowest)), shift);
}
