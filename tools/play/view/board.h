/* The board as characters. A cell is a unit or its ground, and as many marks as there is room for.
 */
#pragma once

#include "tools/play/view/recap.h"

enum { NARROWEST_CELL = 2, WIDEST_CELL = 4, ROW_LABEL_WIDTH = 2 };

typedef enum {
    INK_PLAIN,

    INK_NORTH,
    INK_SOUTH,
    INK_BOTH,
    INK_GROUND,
    INK_CHOICE,
    INKS
} Ink;

typedef enum { WEIGHT_USUAL, WEIGHT_BOLD, WEIGHT_DIM } Weight; /* as ANSI numbers them */

/* One column wide. */
typedef struct {
    char text[4];
    Ink ink;
    Weight weight;
} Glyph;

typedef struct {
    const Position *position;
    Setup setup;
    Bitboard lit[SIDES];
    Recap recap;
    UnitSet targets; /* the units that the mover could attack to some effect */
    bool ascii;
    /* The picker's, for the caller to set. */
    Square cursor, held;
    Bitboard destinations;
} Board;

void board_init(Board *board, const Table *table);

/* Fills `width` glyphs. */
void board_cell(const Board *board, Square square, int width, Glyph *glyphs);

/* The line of column numbers above cells of that width. */
void board_write_ruler(Text *text, int width);

/* What the characters mean, in lines of at most 27. The most needed come last. */
void board_write_legend(Text *text, bool ascii);

/* The ink's number among the terminal's eight colours, or -1 for the usual one. */
int board_color(Ink ink);
