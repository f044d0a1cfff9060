#include "search/skill.h"

#include "search/limits.h"

Skill skill_of_level(int level) {
    static const Skill handicaps[MAX_LEVEL] = {
        {4, 100}, {6, 95},  {7, 95},   {10, 90},  {16, 83},
        {25, 68}, {32, 61}, {120, 32}, {1200, 4}, {10000, 0},
    };
    return handicaps[level];
}
