#include "search/skill.h"

#include "search/limits.h"

Skill skill_of_level(int level) {
    static const Skill handicaps[MAX_LEVEL] = {
        {4, 100}, {6, 95},  {7, 88},   {10, 86},  {16, 83},
        {25, 66}, {29, 63}, {120, 32}, {1200, 4}, {10000, 0},
    };
    return handicaps[level];
}
