/* The board as SVG elements, in two layers: what never changes, and one position. */
#pragma once

#include "src/record/picture/symbols.h"

#include "src/game/action.h"
#include "src/game/position.h"

enum {
    BOARD_MARGIN = 30,
    BOARD_WIDTH = COLUMNS * CELL + 2 * BOARD_MARGIN,
    LEGEND_TOP = ROWS * CELL + 2 * BOARD_MARGIN,
    BOARD_HEIGHT = LEGEND_TOP + 78
};

/* The grid, its labels, the terrain and the legend. */
void board_draw_map(Text *text, const Position *position);

/* Arsenals, lines and units, and the turn that led here unless that is NULL. */
void board_draw_position(Text *text, const Position *position, const Turn *last);
