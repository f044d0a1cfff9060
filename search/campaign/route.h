/* The fighters' way to a goal: along their own lines where they can, and round the enemy. */
#pragma once

#include "src/game/position.h"

enum { ROUTE_STEP = 2 }; /* what a step onto a lit square costs */

typedef struct {
    Square square;
    int radius; /* within which a fighter has arrived */
} Goal;

/* Writes the cost of the mover's cheapest way from each square. */
void route_chart(uint8_t route[SQUARES], const Position *position, Goal goal, const Bitboard *lit);
