/* What the map says of the square under each unit, in lanes. It is kept from one evaluation to the
 * next, since few units have moved in between. All zeros knows nothing. */
#pragma once

#include "search/eval/distances.h"
#include "src/simd/path.h"

typedef struct {
    alignas(32) int8_t row[MAX_UNITS];
    int8_t column[MAX_UNITS];
    uint8_t cover[MAX_UNITS]; /* the terrain's defense */
    uint8_t firing[STAR_RINGS][MAX_UNITS], charging[STAR_RINGS][MAX_UNITS]; /* the Map's stars */
    uint8_t ground[MAX_UNITS];                                              /* see terrain_ground */
    uint8_t walks[WALKS][MAX_UNITS];
    uint8_t goal_march[MAX_UNITS]; /* to the enemy's nearest arsenal */
    uint8_t to_arsenal[SIDES][MAX_ARSENALS][MAX_UNITS];
    /* The ways to the middle of the enemy's army; see UnitMeasure. */
    uint8_t walk[MAX_UNITS], march[MAX_UNITS], post[MAX_UNITS];
    uint8_t light_gap; /* how near the lines come to it */
    Square middle;
    UnitSet known, radiating;
} UnitTerrain;

typedef struct {
    UnitTerrain armies[SIDES];
    Square arsenals[SIDES][MAX_ARSENALS]; /* that the walks lead to */
    uint64_t edition;                     /* of the distances */
} TerrainCache;

/* Brings the lanes of all living units up to date. `middles` are the armies' own. */
void terrain_cache_update(TerrainCache *terrain_cache, const Distances *distances,
                          const Position *position, const Square middles[SIDES])
    PER_PATH(terrain_cache_update);

/* A square's terrain and how hemmed in it is, as a number below 16. */
static inline int terrain_ground(const Map *map, Square square) {
    int exits = bits_count(map->passable[square] & WINDOW_NEIGHBOURS);
    return terrain_defense(map->terrain[square]) / 2 * 5 + exits / 2;
}
