/* How one square lies from another. */
#pragma once

#include "src/game/star.h"

enum { OFF_THE_LINES = 100 };

typedef struct {
    uint8_t direction;
    uint8_t distance; /* along that line, or OFF_THE_LINES */
} Bearing;

/* Built before main starts. The rows are padded to a power of two. */
extern Bearing bearing_table[2 * ROWS - 1][64];

/* For the offset between two squares of the board. */
static inline Bearing bearing_of(int rows, int columns) {
    return bearing_table[rows + ROWS - 1][columns + COLUMNS - 1];
}

/* The star's cell for an offset that lies on it. */
static inline int bearing_star_cell(int rows, int columns) {
    Bearing bearing = bearing_of(rows, columns);
    return star_cell(bearing.direction, bearing.distance);
}
