/* Walking distances on a map, in king steps around the mountains. */
#pragma once

#include "src/game/position.h"
#include "src/simd/path.h"

enum { UNREACHABLE = 99, DISTANCE_ROW = (SQUARES + LANES - 1) / LANES * LANES };

typedef uint8_t DistanceTable[SQUARES][DISTANCE_ROW];

/* All zeros knows no map. */
typedef struct {
    DistanceTable walk;
    DistanceTable march;      /* to the first square; a step out of a defile counts as many */
    DistanceTable to_lines;   /* to any square in sight of the first */
    DistanceTable post_costs; /* to_lines the other way round, times STEPS_PER_GAP */
    uint8_t terrain[SQUARES];
    uint64_t map_key;
    uint64_t edition; /* counts the maps */
} Distances;

/* Makes them serve a position, and all that can come of it. Only new terrain takes long. */
void distances_update(Distances *distances, const Position *position) PER_PATH(distances_update);

/* A post is a square that a relay's other sources light, were no units in the way. It costs so many
 * steps for each by which its own lines miss the goal. */
enum { STEPS_PER_GAP = 3 };

typedef struct {
    Lanes squares[DISTANCE_ROW / LANES];
} PostCosts;

LANES_INLINE void post_costs_init(PostCosts *costs, const Distances *distances,
                                  const Position *position, Side side, int relay, Square goal) {
    const uint8_t *lines[MAX_SOURCES];
    int count = 0;
    for (uint64_t rest = army_sources(&position->armies[side]) & ~(uint64_t)bit(relay); rest;
         rest &= rest - 1)
        lines[count++] = distances->to_lines[position->sources[__builtin_ctzll(rest)][side].square];
    for (int first = 0; first < DISTANCE_ROW; first += LANES) {
        Lanes away = lanes_splat(UNREACHABLE);
        for (int source = 0; source < count; source++)
            away = lanes_min_unsigned(away, lanes_load(lines[source] + first));
        costs->squares[first / LANES] =
            lanes_select(lanes_is_zero(away), lanes_load(distances->post_costs[goal] + first),
                         lanes_splat(UNREACHABLE));
    }
}

/* The least sum of the walk to a post and its cost. */
LANES_INLINE int steps_to_post(const PostCosts *costs, const Distances *distances, Square from) {
    Lanes least = lanes_splat(UNREACHABLE);
    for (int first = 0; first < DISTANCE_ROW; first += LANES)
        least = lanes_min_unsigned(least, lanes_add(costs->squares[first / LANES],
                                                    lanes_load(distances->walk[from] + first)));
    return lanes_least(least);
}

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
