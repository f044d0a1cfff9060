/* The fighters' way to a goal: along their own lines where they can, and round the enemy. */
#pragma once

#include "search/campaign/goal.h"

enum { ROUTE_STEP = 2 }; /* what a step onto a lit square costs */

/* Writes the cost of the mover's cheapest way from each square. */
void route_chart(uint8_t route[SQUARES], const Position *position, Goal goal, const Bitboard *lit);
