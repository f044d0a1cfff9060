/* Walking distances on a map, in king steps around the mountains. */
#pragma once

#include "src/game/position.h"

enum { UNREACHABLE = 99, DISTANCE_ROW = (SQUARES + LANES - 1) / LANES * LANES };

/* All zeros knows no map. */
typedef struct {
    uint8_t walk[SQUARES][DISTANCE_ROW];
    uint8_t to_lines[SQUARES][DISTANCE_ROW]; /* to any square in sight of the first, an arsenal's */
    Bitboard arsenals;                       /* the rows of `to_lines` that are filled */
    uint64_t map_key;
    uint64_t edition; /* counts the maps */
} Distances;

/* Makes them serve a position, and all that can come of it. Only a new map takes long. */
void distances_update(Distances *distances, const Position *position);

/* The walks from a square that matter to one side. */
typedef enum {
    WALK_TO_SUPPLY,    /* to a line of its own arsenals */
    WALK_HOME,         /* to its nearest arsenal */
    WALK_TO_GOAL,      /* to the enemy's nearest */
    WALK_TO_LAST_GOAL, /* to the enemy's furthest */
    WALK_TO_GOAL_LINE, /* to where a relay would light an enemy arsenal */
    WALKS
} Walk;

static inline void distances_from(const Distances *distances, const Position *position, Side side,
                                  Square square, int walks[WALKS]) {
    for (Walk walk = 0; walk < WALKS; walk++)
        walks[walk] = walk == WALK_TO_LAST_GOAL ? 0 : UNREACHABLE;
    for (int index = 0; index < position->armies[side].arsenal_count; index++) {
        Square own = position_arsenal(position, side, index)->square;
        walks[WALK_TO_SUPPLY] = int_min(walks[WALK_TO_SUPPLY], distances->to_lines[own][square]);
        walks[WALK_HOME] = int_min(walks[WALK_HOME], distances->walk[own][square]);
    }
    for (int index = 0; index < position->armies[side_other(side)].arsenal_count; index++) {
        Square goal = position_arsenal(position, side_other(side), index)->square;
        walks[WALK_TO_GOAL] = int_min(walks[WALK_TO_GOAL], distances->walk[goal][square]);
        walks[WALK_TO_LAST_GOAL] = int_max(walks[WALK_TO_LAST_GOAL], distances->walk[goal][square]);
        walks[WALK_TO_GOAL_LINE] =
            int_min(walks[WALK_TO_GOAL_LINE], distances->to_lines[goal][square]);
    }
}
