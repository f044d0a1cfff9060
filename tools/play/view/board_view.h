/* The board as characters. A cell is a unit or its ground, and as many marks as there is room for.
 */
#pragma once

#include "tools/play/view/turn_summary.h"

enum { NARROWEST_CELL = 2, WIDEST_CELL = 4, ROW_LABEL_WIDTH = 2 };

typedef enum { HUE_PLAIN, HUE_NORTH, HUE_SOUTH, HUE_BOTH, HUE_GROUND, HUE_CHOICE, HUES } Hue;

typedef enum { WEIGHT_NORMAL, WEIGHT_BOLD, WEIGHT_DIM } FontWeight; /* as ANSI numbers them */

/* One column wide. */
typedef struct {
    char text[4];
    Hue hue;
    FontWeight weight;
} Glyph;

typedef struct {
    const Position *position;
    Setup setup;
    Bitboard lit[SIDES];
    TurnSummary summary;
    Bitboard targets; /* the units that the mover could attack to some effect */
    bool ascii, flipped;
    /* The cursor's, for the caller to set. */
    Square cursor, selected;
    Bitboard destinations;
} BoardView;

void board_view_init(BoardView *board, const PlaySession *session);

/* The square that is drawn in a row and a column, both from 0 at the top left. */
static inline Square board_view_square(bool flipped, int row, int column) {
    return flipped ? square_at(ROWS - 1 - row, COLUMNS - 1 - column) : square_at(row, column);
}

static inline char board_view_row_label(bool flipped, int row) {
    return (char)('A' + square_row(board_view_square(flipped, row, 0)));
}

/* Fills `width` glyphs. */
void board_view_cell(const BoardView *board, Square square, int width, Glyph *glyphs);

/* The line of column numbers above cells of that width. */
void board_view_write_ruler(Text *text, int width, bool flipped);

/* What the characters mean, in lines of at most 27. The most needed come last. */
void board_view_write_legend(Text *text, bool ascii);

/* The hue's number among the terminal's eight colours, or -1 for the usual one. */
int board_view_color(Hue hue);
