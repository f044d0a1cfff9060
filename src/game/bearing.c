#include "src/game/bearing.h"

Coordinates coordinates_table[1 + SQUARES];
Bearing bearing_table[(2 * ROWS - 1) * BEARING_STRIDE];

static Coordinates coordinates_at(uint32_t row, uint32_t column) {
    return (Coordinates){.rows = row * EACH_BYTE,
                         .columns = column * EACH_BYTE,
                         .lines = (row + COLUMNS - column) | column << 8 | (row + column) << 16 |
                                  row << 24,
                         .places = (row | row << 8 | row << 16 | column << 24) + EACH_BYTE};
}

__attribute__((constructor)) static void build_coordinates_table(void) {
    coordinates_table[0] = coordinates_at(NOWHERE, NOWHERE);
    for (int square = 0; square < SQUARES; square++)
        coordinates_table[1 + square] = coordinates_at(square / COLUMNS, square % COLUMNS);
}

__attribute__((constructor)) static void build_bearing_table(void) {
    for (size_t index = 0; index < sizeof bearing_table / sizeof *bearing_table; index++)
        bearing_table[index].distance = index == BEARING_CENTRE ? 0 : OFF_THE_LINES;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        ptrdiff_t step = bearing_place(direction_rows(direction), direction_columns(direction));
        int longest = direction_rows(direction) ? ROWS - 1 : COLUMNS - 1;
        for (int distance = 1; distance <= longest; distance++)
            bearing_table[BEARING_CENTRE + distance * step] =
                (Bearing){(uint8_t)direction, (uint8_t)distance};
    }
}
