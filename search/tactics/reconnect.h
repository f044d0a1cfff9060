/* Moves that bring the mover's own units back online. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { MAX_LINKS = 32 };

typedef struct {
    int unit;
    Square to;
    int reconnected; /* how many of the wanted units it brings online */
} Link;

/* Lists the single moves that reconnect any of the `offline` units, the best first. If `preparing`,
 * moves that prepare another such move come last. Returns how many there are, and takes the
 * moves that it tried off `*budget`. */
int reconnect_find(const Position *position, UnitSet offline, bool preparing, Link links[MAX_LINKS],
                   int *budget) PER_PATH(reconnect_find);
