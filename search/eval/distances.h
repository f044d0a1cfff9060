/* Walking distances on a map, in king steps around the mountains. */
#pragma once

#include "src/game/position.h"

enum { UNREACHABLE = 99 };

/* How a square lies for one side. */
typedef struct {
    uint8_t to_supply;        /* the walk to a square in sight of one of its arsenals */
    uint8_t to_home, to_goal; /* to its nearest arsenal, and to the enemy's */
    uint8_t ways_out;         /* the adjacent squares that can be entered */
} Site;

typedef struct {
    uint8_t walk[SQUARES][SQUARES];
    Site sites[SIDES][SQUARES];
    uint64_t map_key; /* of the map that `walk` is for */
    uint64_t edition; /* counts the updates */
} Distances;

/* Makes an distances, zeroed at first, fit a position. The slow part is done only for a new map. */
void distances_update(Distances *distances, const Position *position);
