/* The squares that matter to a combat: four along each of the eight lines from the target. */
#pragma once

#include "src/base/bits.h"
#include "src/game/square.h"

/* Byte n is the ring at distance n + 1, with a bit for each direction. */
typedef uint32_t Star;

enum { STAR_RINGS = 4, STAR_CELLS = STAR_RINGS * DIRECTIONS, STAR_FIRST_RING = 0xff };

static inline int star_cell(int direction, int distance) {
    return (distance - 1) * DIRECTIONS + direction;
}

static inline Square star_square(Square centre, int cell) {
    return (Square)(centre + direction_step(cell % DIRECTIONS) * (cell / DIRECTIONS + 1));
}

static inline Star star_within(int distance) {
    return (Star)(((uint64_t)1 << distance * DIRECTIONS) - 1);
}

/* The cells behind these, seen from the centre. */
static inline Star star_shadow(Star blockers) {
    return blockers << 8 | blockers << 16 | blockers << 24;
}

/* Those of the cells that run unbroken from the centre. */
static inline Star star_columns(Star cells) {
    return cells & ~star_shadow(~cells);
}
