/* Sets of squares in 512 bits, and the small windows that are cut from them. */
#pragma once

#include "src/base/bits.h"
#include "src/game/square.h"

enum { BITBOARD_WORDS = 8 };

typedef struct {
    uint64_t words[BITBOARD_WORDS];
} Bitboard;

static inline bool bitboard_has(const Bitboard *board, Square square) {
    return board->words[(unsigned)square / 64] >> (square & 63) & 1;
}

static inline void bitboard_add(Bitboard *board, Square square) {
    board->words[(unsigned)square / 64] |= (uint64_t)1 << (square & 63);
}

static inline void bitboard_flip(Bitboard *board, Square square) {
    board->words[(unsigned)square / 64] ^= (uint64_t)1 << (square & 63);
}

/* The first square of the set from `start` on, or NO_SQUARE. */
static inline Square bitboard_next(const Bitboard *board, int start) {
    for (int word = start >> 6, skip = start & 63; word < BITBOARD_WORDS; word++, skip = 0)
        if (board->words[word] >> skip)
            return (Square)(word * 64 + skip + __builtin_ctzll(board->words[word] >> skip));
    return NO_SQUARE;
}

/* Declares `square` and runs the body for each square of the set, row by row. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `square` is a name being declared */
#define FOR_EACH_SQUARE(square, board)                                                             \
    for (Square square = bitboard_next(board, 0); square != NO_SQUARE;                             \
         square = bitboard_next(board, square + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The 5 by 5 squares around a centre, row by row: everywhere that one move can lead. */
typedef uint32_t Window;

enum { WINDOW_SIDE = 5, WINDOW_CELLS = 25, WINDOW_CENTRE = 12, WINDOW_NEIGHBOURS = 0x729c0 };

static inline int window_cell(int rows, int columns) {
    return WINDOW_CENTRE + rows * WINDOW_SIDE + columns;
}

/* The cell of a square at most two steps from the centre. */
static inline int window_cell_of(Square centre, Square square) {
    return window_cell(square_row(square) - square_row(centre),
                       square_column(square) - square_column(centre));
}

static inline Square window_square(Square centre, int cell) {
#define WINDOW_ROW(rows)                                                                           \
    (rows) * COLUMNS - 2, (rows)*COLUMNS - 1, (rows)*COLUMNS, (rows)*COLUMNS + 1, (rows)*COLUMNS + 2
    static const int8_t steps[WINDOW_CELLS] = {WINDOW_ROW(-2), WINDOW_ROW(-1), WINDOW_ROW(0),
                                               WINDOW_ROW(1), WINDOW_ROW(2)};
#undef WINDOW_ROW
    return (Square)(centre + steps[cell]);
}

/* The cells on or next to these, which must not lie on the window's rim. */
static inline Window window_spread(Window inner) {
    Window wide = inner | inner << 1 | inner >> 1;
    return wide | wide << WINDOW_SIDE | wide >> WINDOW_SIDE;
}

/* The 64 bits from `offset` on, wrapping around the ends. */
static inline uint64_t bitboard_slice(const Bitboard *board, int offset) {
    unsigned word = (unsigned)offset >> 6;
    unsigned shift = (unsigned)offset & 63;
    return board->words[word % BITBOARD_WORDS] >> shift | board->words[(word + 1) % BITBOARD_WORDS]
                                                              << 1 << (63 - shift);
}

/* Three rows of this width, from the square of their first cell on. One product moves each row of
 * the board next to the one before. */
static inline uint32_t bitboard_rows(const Bitboard *board, int corner, int width) {
    const uint64_t row = (1U << width) - 1;
    const int gap = COLUMNS - width;
    uint64_t rows = bitboard_slice(board, corner) & (row | row << COLUMNS | row << 2 * COLUMNS);
    rows *= 1 | (uint64_t)1 << gap | (uint64_t)1 << 2 * gap;
    return (uint32_t)(rows >> 2 * gap);
}

/* Cells that are off the board hold junk: mask them with Map.passable. */
static inline Window bitboard_window(const Bitboard *board, Square centre) {
    return (bitboard_rows(board, centre - 2 * COLUMNS - 2, WINDOW_SIDE) |
            bitboard_rows(board, centre + COLUMNS - 2, WINDOW_SIDE) << 3 * WINDOW_SIDE) &
           (bit(WINDOW_CELLS) - 1);
}

/* The same for the centre's neighbours alone. */
static inline Window bitboard_neighbours(const Bitboard *board, Square centre) {
    return bitboard_rows(board, centre - COLUMNS - 2, WINDOW_SIDE) << WINDOW_SIDE &
           WINDOW_NEIGHBOURS;
}

/* The 3 by 3 squares around a centre, row by row. Cells that are off the board hold junk. */
enum { BLOCK_SIDE = 3, BLOCK_CENTRE = 4, BLOCKS = 1 << 9 };

static inline unsigned bitboard_block(const Bitboard *board, Square centre) {
    return bitboard_rows(board, centre - COLUMNS - 1, BLOCK_SIDE);
}

/* For each block, how many neighbours of the centre it has, if they all reach each other by contact
 * without the centre; else -1. Built in map.c, before main starts. */
extern int8_t unbroken_ring_sizes[BLOCKS];
