/* Moves that bring the mover's own units back online. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_LINKS = 32 };

typedef struct {
    int unit;
    Square to;
    int woken; /* how many of the sleepers it brings online */
} Link;

/* Lists the single moves that wake any of the `sleepers`, those that wake most first. If
 * `halves`, moves that prepare another such move come last. Returns how
 * many there are, and adds the number of moves tried to `*tried`. */
int reconnect_find(const Position *position, UnitSet sleepers, bool halves, Link links[MAX_LINKS],
                   int *tried) PER_PATH(reconnect_find);
