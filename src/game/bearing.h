/* Tables of geometry: where a square lies, and how one lies from another. */
#pragma once

#include "src/game/star.h"

#include <stddef.h>

enum {
    EACH_BYTE = 0x01010101,
    OFF_THE_LINES = 100,
    NOWHERE = 64 /* the row and column of a unit that is not on the board; far from all that are */
};

/* A square in the forms that vectors compare, four bytes each. */
typedef struct {
    uint32_t rows, columns; /* the same in each byte */
    uint32_t lines;         /* which diagonal, column, antidiagonal and row it is on */
    uint32_t places;        /* how far along each, from 1 */
} Coordinates;

/* Built in map.c, before main starts. */
extern Coordinates coordinates_table[1 + SQUARES];

/* NO_SQUARE is NOWHERE. */
static inline const Coordinates *coordinates_of(ptrdiff_t square) {
    return coordinates_table + 1 + square;
}

typedef struct {
    uint8_t direction;
    uint8_t distance; /* along that line, or OFF_THE_LINES */
} Bearing;

enum { BEARING_STRIDE = 64, BEARING_CENTRE = (ROWS - 1) * BEARING_STRIDE + COLUMNS - 1 };

/* Built in map.c, before main starts. */
extern Bearing bearing_table[(2 * ROWS - 1) * BEARING_STRIDE];

/* A square's place is such that the difference of two tells the offset between them. */
static inline ptrdiff_t bearing_place(int row, int column) {
    return (ptrdiff_t)row * BEARING_STRIDE + column;
}

static inline Bearing bearing_between(ptrdiff_t from, ptrdiff_t to) {
    return (bearing_table + BEARING_CENTRE + to)[-from];
}

/* For the offset between two squares of the board. */
static inline Bearing bearing_of(int rows, int columns) {
    return bearing_table[BEARING_CENTRE + bearing_place(rows, columns)];
}

/* The star's cell for an offset that lies on it. */
static inline int bearing_star_cell(int rows, int columns) {
    Bearing bearing = bearing_of(rows, columns);
    return star_cell(bearing.direction, bearing.distance);
}
