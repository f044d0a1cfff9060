/* Describes a position in which two engines differ. */
#pragma once

#include "tools/compare/compared_engine.h"

/* Appends the position's KFEN, the way there, and each action that only one engine has, with what
 * the other does when it is played. `diverged` tells whether their boards differ too. */
bool difference_describe(ComparedEngine engines[ENGINES], GameLine at, Text *report, bool *diverged,
                         Error *error);

/* Appends only the way there. */
void difference_write_line(Text *report, GameLine at);
