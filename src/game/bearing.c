#include "src/game/bearing.h"

Bearing bearing_table[(2 * ROWS - 1) * BEARING_STRIDE];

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
