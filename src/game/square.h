/* The board's geometry. Squares count row by row from 1A, in the north-west, to 25T. */
#pragma once

#include "src/base/integer.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { ROWS = 20, COLUMNS = 25, SQUARES = ROWS * COLUMNS, NO_SQUARE = -1 };

typedef int16_t Square;

/* The eight lines, row by row from north-west to south-east: the opposite of d is 7 - d. */
enum { DIRECTIONS = 8 };

static inline int direction_rows(int direction) {
    static const int8_t rows[DIRECTIONS] = {-1, -1, -1, 0, 0, 1, 1, 1};
    return rows[direction];
}

static inline int direction_columns(int direction) {
    static const int8_t columns[DIRECTIONS] = {-1, 0, 1, -1, 1, -1, 0, 1};
    return columns[direction];
}

static inline int direction_step(int direction) {
    return direction_rows(direction) * COLUMNS + direction_columns(direction);
}

static inline bool square_exists(int row, int column) {
    return row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
}

static inline Square square_at(int row, int column) {
    return (Square)(row * COLUMNS + column);
}

static inline int square_row(Square square) {
    return (int)((unsigned)square / COLUMNS);
}

static inline int square_column(Square square) {
    return (int)((unsigned)square % COLUMNS);
}

/* In king steps. */
static inline int square_distance(Square a, Square b) {
    return int_max(abs(square_row(a) - square_row(b)), abs(square_column(a) - square_column(b)));
}
