/* The built-in opening book, which a seeded generator makes as it is asked. */
#pragma once

#include "src/game/setup.h"

/* Results files record this. Raise it with any change to the openings that a seed gives. */
enum { BOOK_VERSION = 1 };

/* Opening number `index` of the endless book that `seed` names: North's army from one published
 * deployment and South's from another or the same, after two quiet turns each. It is North's
 * turn 1, under any rules. The answer is the same on every machine. Any thread may call. */
void book_opening(uint64_t seed, uint64_t index, Setup *setup);
