/* What the mover's army should go for: an enemy unit, or an arsenal. */
#pragma once

#include "search/campaign/patience.h"
#include "search/eval/distances.h"

typedef struct {
    Square square;
    int radius; /* within which a fighter has arrived */
} Goal;

/* In a rout only winning matters, and no longer more kills. */
Goal goal_choose(const Distances *distances, const Position *position, bool rout,
                 const Patience *patience);
