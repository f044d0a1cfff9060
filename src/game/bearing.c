#include "src/game/bearing.h"

Bearing bearing_table[2 * ROWS - 1][64];

__attribute__((constructor)) static void build_bearing_table(void) {
    for (int row = 0; row < 2 * ROWS - 1; row++)
        for (int column = 0; column < 2 * COLUMNS - 1; column++)
            bearing_table[row][column].distance = OFF_THE_LINES;
    bearing_table[ROWS - 1][COLUMNS - 1].distance = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int longest = direction_rows(direction) ? ROWS - 1 : COLUMNS - 1;
        for (int distance = 1; distance <= longest; distance++)
            bearing_table[ROWS - 1 + distance * direction_rows(direction)]
                         [COLUMNS - 1 + distance * direction_columns(direction)] =
                             (Bearing){(uint8_t)direction, (uint8_t)distance};
    }
}
