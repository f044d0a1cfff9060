/* Which cells of a target's star a unit can get to, taken one axis at a time. */
#pragma once

#include "src/game/star.h"

enum { REACH_ENTRIES = 16, REACH_CENTRE = 7, REACH_STEPS = 3 };

/* For each ring, and each offset of the unit from the target plus REACH_CENTRE: the directions
 * whose cell is within reach along this axis. The last entry, for all further offsets, is empty.
 * A cell can be reached when both axes say so. */
typedef struct {
    uint8_t directions[STAR_RINGS][REACH_ENTRIES];
} AxisReach;

/* By how many steps the unit can take backwards and forwards. Built before main starts. */
extern AxisReach reach_by_row[REACH_STEPS][REACH_STEPS], reach_by_column[REACH_STEPS][REACH_STEPS];
