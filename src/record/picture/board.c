#include "src/record/picture/board.h"

#include <math.h>

enum { LEGEND_STEP = 138, LEGEND_ROW = 38 };

static const char *const TERRAIN_IDS[] = {[TERRAIN_MOUNTAIN] = "mountain",
                                          [TERRAIN_PASS] = "pass",
                                          [TERRAIN_FORTRESS] = "fortress",
                                          [TERRAIN_NORTH_ARSENAL] = "arsenal-North",
                                          [TERRAIN_SOUTH_ARSENAL] = "arsenal-South"};

/* The centre of a column or a row. */
static int centre(int index) {
    return BOARD_MARGIN + index * CELL + CELL / 2;
}

static void place(Text *text, const char *id, Square square) {
    symbols_place(text, id, centre(square_column(square)), centre(square_row(square)));
}

static void draw_grid(Text *text) {
    const int width = COLUMNS * CELL;
    const int height = ROWS * CELL;
    text_append(text, "<path stroke='#d9cdac' d='");
    for (int column = 1; column < COLUMNS; column++)
        text_printf(text, "M%d %dv%d", BOARD_MARGIN + column * CELL, BOARD_MARGIN, height);
    for (int row = 1; row < ROWS; row++)
        text_printf(text, "M%d %dh%d", BOARD_MARGIN, BOARD_MARGIN + row * CELL, width);
    text_printf(text,
                "'/>\n<path stroke='" FADED_INK "' stroke-dasharray='8 4 2 4' d='M%d %dh%d'/>\n",
                BOARD_MARGIN, BOARD_MARGIN + height / 2, width);
    text_append(text, "<g font-size='12' text-anchor='middle' fill='" FADED_INK "'>");
    for (int edge = 0; edge < 2; edge++) {
        for (int column = 0; column < COLUMNS; column++)
            text_printf(text, "<text x='%d' y='%d'>%d</text>", centre(column),
                        edge ? BOARD_MARGIN + height + 18 : BOARD_MARGIN - 9, column + 1);
        for (int row = 0; row < ROWS; row++)
            text_printf(text, "<text x='%d' y='%d'>%c</text>",
                        edge ? BOARD_MARGIN + width + 14 : BOARD_MARGIN - 14, centre(row) + 4,
                        'A' + row);
    }
    text_append(text, "</g>\n");
}

static void draw_legend(Text *text) {
    static const char *const labels[][UNIT_KINDS] = {
        {"infantry", "cavalry", "cannon", "swift cannon", "relay", "swift relay"},
        {"South's", "offline", "arsenal", "fortress", "pass", "mountain"}};
    text_append(text, "<g font-size='13' fill='" INK "'>");
    for (int index = 0; index < UNIT_KINDS; index++) {
        int x = centre(0) + index * LEGEND_STEP;
        int y = LEGEND_TOP + CELL / 2;
        symbols_place_unit(text, NORTH, (UnitKind)index, true, x, y);
        if (index < 2)
            symbols_place_unit(text, SOUTH, INFANTRY, index == 0, x, y + LEGEND_ROW);
        else
            symbols_place(text, TERRAIN_IDS[UNIT_KINDS - index], x, y + LEGEND_ROW);
        for (int row = 0; row < 2; row++)
            text_printf(text, "<text x='%d' y='%d'>%s</text>", x + 23, y + row * LEGEND_ROW + 5,
                        labels[row][index]);
    }
    text_append(text, "</g>\n");
}

void board_draw_map(Text *text, const Position *position) {
    text_printf(text,
                "<rect x='%d' y='%d' width='%d' height='%d' fill='#fbf6e7' stroke='" INK
                "' stroke-width='2'/>\n",
                BOARD_MARGIN - 1, BOARD_MARGIN - 1, COLUMNS * CELL + 2, ROWS * CELL + 2);
    draw_grid(text);
    for (int square = 0; square < SQUARES; square++)
        if (position->map->terrain[square] != TERRAIN_PLAIN)
            place(text, TERRAIN_IDS[position->map->terrain[square]], (Square)square);
    text_append_char(text, '\n');
    draw_legend(text);
}

/* The sides' lines run a little apart, so that both show where they share squares. */
static void trace_source(Text *text, const Source *source, Side side) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int rows = direction_rows(direction);
        int columns = direction_columns(direction);
        int length = source->length[direction] * CELL;
        int shift = side == NORTH ? -1 : 1;
        if (length)
            text_printf(text, "M%d %dl%d %d", centre(source->column) + (columns ? 0 : shift),
                        centre(source->row) + (columns ? shift : 0), columns * length,
                        rows * length);
    }
}

static void draw_lines(Text *text, const Position *position, Side side) {
    const Army *army = &position->armies[side];
    text_printf(text, "<path fill='none' stroke='%s' stroke-opacity='.45' stroke-width='1.6' d='",
                symbols_side_color(side));
    FOR_EACH_BIT (relay, army->radiating)
        trace_source(text, &position->sources[relay][side], side);
    for (int index = 0; index < army->arsenal_count; index++)
        trace_source(text, position_arsenal(position, side, index), side);
    text_append(text, "'/>");
}

/* From a dot on the square that was left to the rim of the unit. */
static void draw_move(Text *text, Action move) {
    int rows = square_row(move.to) - square_row(move.from);
    int columns = square_column(move.to) - square_column(move.from);
    text_printf(text,
                "<path transform='translate(%d %d)rotate(%ld)' d='M-2 0a2 2 0 1 0 0-.1M2 0h%ld"
                "l-5-3.5v7l5-3.5'/>",
                centre(square_column(move.from)), centre(square_row(move.from)),
                lround(atan2(rows, columns) * 180 / M_PI),
                lround(hypot(rows, columns) * CELL) - 17);
}

static void draw_turn(Text *text, const Position *position, const Turn *turn) {
    for (int index = 0; index < turn->count; index++)
        if (turn->actions[index].kind == ACTION_MOVE)
            place(text, "moved", turn->actions[index].to);
    text_append(text,
                "<g fill='" INK "' stroke='" INK "' stroke-width='1.8' stroke-linejoin='round'>");
    for (int index = 0; index < turn->count; index++)
        if (turn->actions[index].kind == ACTION_MOVE)
            draw_move(text, turn->actions[index]);
    text_append(text, "</g>");
    Action last = turn->actions[turn->count - 1];
    if (last.kind != ACTION_ATTACK)
        return;
    place(text, "attack", last.to);
    if (!bitboard_has(&position->units, last.to))
        place(text, "capture", last.to);
}

void board_draw_position(Text *text, const Position *position, const Turn *last) {
    for (Side side = NORTH; side <= SOUTH && rules_have(position->rules, RULE_NETWORKS); side++)
        draw_lines(text, position, side);
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < position->armies[side].arsenal_count; index++)
            place(text, TERRAIN_IDS[terrain_arsenal(side)],
                  position_arsenal(position, side, index)->square);
    if (last)
        draw_turn(text, position, last);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        FOR_EACH_BIT (unit, army->alive)
            symbols_place_unit(text, side, army->kind[unit], bits_have(army->online, unit),
                               centre(army->column[unit]), centre(army->row[unit]));
    }
}
