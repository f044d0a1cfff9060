#include "search/eval/terrain_cache.h"

static inline bool note_landmarks(TerrainCache *terrain_cache, const Distances *distances,
                                  const Position *position) {
    bool changed = terrain_cache->edition != distances->edition;
    terrain_cache->edition = distances->edition;
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < MAX_ARSENALS; index++) {
            Square square = index < position->armies[side].arsenal_count
                                ? position_arsenal(position, side, index)->square
                                : NO_SQUARE;
            changed |= terrain_cache->arsenals[side][index] != square;
            terrain_cache->arsenals[side][index] = square;
            if (square == NO_SQUARE)
                break;
        }
    return changed;
}

static inline void place_unit(TerrainCache *terrain_cache, const Distances *distances,
                              const Position *position, Side side, int unit) {
    UnitTerrain *terrain = &terrain_cache->armies[side];
    Square square = army_square(&position->armies[side], unit);
    Star firing = position->map->firing[square];
    Star charging = position->map->charging[square];
    Site site = distances->sites[side][square];
    terrain->cover[unit] = (uint8_t)terrain_defense(position->map->terrain[square]);
    for (int ring = 0; ring < STAR_RINGS; ring++) {
        terrain->firing[ring][unit] = (uint8_t)(firing >> ring * DIRECTIONS);
        terrain->charging[ring][unit] = (uint8_t)(charging >> ring * DIRECTIONS);
    }
    terrain->to_supply[unit] = site.to_supply;
    terrain->to_home[unit] = site.to_home;
    terrain->to_goal[unit] = site.to_goal;
    terrain->ways_out[unit] = site.ways_out;
    for (Side owner = NORTH; owner <= SOUTH; owner++)
        for (int index = 0; index < position->armies[owner].arsenal_count; index++)
            terrain->to_arsenal[owner][index][unit] =
                distances->walk[terrain_cache->arsenals[owner][index]][square];
}

void terrain_cache_update(TerrainCache *terrain_cache, const Distances *distances,
                          const Position *position) {
    bool afresh = note_landmarks(terrain_cache, distances, position);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        UnitTerrain *terrain = &terrain_cache->armies[side];
        UnitSet kept = afresh ? 0
                              : terrain->known & lanes_same(terrain->row, army->row) &
                                    lanes_same(terrain->column, army->column);
        lanes_store(terrain->row, lanes_load(army->row));
        lanes_store(terrain->column, lanes_load(army->column));
        terrain->known = army->alive;
        FOR_EACH_BIT (unit, army->alive & ~kept)
            place_unit(terrain_cache, distances, position, side, unit);
    }
}
