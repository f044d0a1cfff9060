#include "search/level.h"

#include "search/limits.h"

Handicap level_handicap(int level) {
    static const Handicap handicaps[MAX_LEVEL] = {
        {15, 100}, {25, 80}, {45, 60},  {80, 40},  {150, 25},
        {300, 15}, {600, 8}, {1200, 3}, {3000, 0}, {8000, 0},
    };
    return handicaps[level];
}
