/* Walking distances on a map, in king steps around the mountains. */
#pragma once

#include "src/game/position.h"

enum { UNREACHABLE = 99 };

typedef struct {
    uint8_t walk[SQUARES][SQUARES];
    uint8_t to_supply[SIDES][SQUARES]; /* to a square in sight of one of the side's arsenals */
    uint64_t map_key;                  /* of the map that `walk` is for */
    bool charted;
} Atlas;

/* Makes an atlas, zeroed at first, fit a position. The slow part is done only for a new map. */
void atlas_update(Atlas *atlas, const Position *position);
