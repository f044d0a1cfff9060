#include "search/level.h"

#include "search/limits.h"

Handicap level_handicap(int level) {
    static const Handicap handicaps[MAX_LEVEL] = {
        {15, 100}, {25, 85},  {40, 65},  {70, 48},  {130, 34},
        {250, 22}, {550, 10}, {1300, 2}, {3200, 0}, {8000, 0},
    };
    return handicaps[level];
}
