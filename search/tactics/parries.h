/* The search for turns that stop a win in one turn. It asks the enemy for a winning turn, tries the
 * moves that spoil or weaken it, and asks again. */
#pragma once

#include "src/game/plan.h"
#include "src/game/position.h"
#include "src/simd/path.h"

typedef struct {
    const Plan *seeds; /* legal turns to add moves to; the empty one is among them if wanted */
    int seed_count;
    int width; /* how many partial turns have all their moves tried */
    int most;  /* how many parries are wanted */
} ParryQuery;

/* Returns how many it found. It takes the moves that it tries off `*budget`, and gives up when that
 * is spent. `*win` gets the enemy's answer to the most stubborn turn that fails, `*stubborn`. */
int parries_find(const Position *position, ParryQuery query, int *budget, Plan parries[],
                 Plan *stubborn, Plan *win) PER_PATH(parries_find);
