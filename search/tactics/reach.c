#include "search/tactics/reach.h"

AxisReach reach_by_row[REACH_STEPS][REACH_STEPS], reach_by_column[REACH_STEPS][REACH_STEPS];

static AxisReach axis_reach(int (*component)(int direction), int backwards, int forwards) {
    AxisReach reach = {{{0}}};
    for (int cell = 0; cell < STAR_CELLS; cell++) {
        int ring = cell / DIRECTIONS;
        int direction = cell % DIRECTIONS;
        int place = (ring + 1) * component(direction);
        for (int offset = place - forwards; offset <= place + backwards; offset++)
            reach.directions[ring][offset + REACH_CENTRE] |= (uint8_t)bit(direction);
    }
    return reach;
}

__attribute__((constructor)) static void build_reach_tables(void) {
    for (int backwards = 0; backwards < REACH_STEPS; backwards++)
        for (int forwards = 0; forwards < REACH_STEPS; forwards++) {
            reach_by_row[backwards][forwards] = axis_reach(direction_rows, backwards, forwards);
            reach_by_column[backwards][forwards] =
                axis_reach(direction_columns, backwards, forwards);
        }
}
