#include "search/skill.h"

#include "search/limits.h"

Skill skill_of_level(int level) {
    static const Skill handicaps[MAX_LEVEL] = {
        {15, 100}, {25, 85},  {40, 65},  {70, 48},  {130, 34},
        {250, 22}, {550, 10}, {1300, 2}, {3200, 0}, {8000, 0},
    };
    return handicaps[level];
}
