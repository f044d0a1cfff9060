#include "search/eval/terrain_cache.h"

static inline bool note_arsenals(TerrainCache *cache, const Distances *distances,
                                 const Position *position) {
    bool changed = cache->edition != distances->edition;
    cache->edition = distances->edition;
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < MAX_ARSENALS; index++) {
            Square square = index < position->armies[side].arsenal_count
                                ? position_arsenal(position, side, index)->square
                                : NO_SQUARE;
            changed |= cache->arsenals[side][index] != square;
            cache->arsenals[side][index] = square;
            if (square == NO_SQUARE)
                break;
        }
    return changed;
}

static inline void place_unit(TerrainCache *cache, const Distances *distances,
                              const Position *position, Side side, int unit) {
    UnitTerrain *terrain = &cache->armies[side];
    Square square = army_square(&position->armies[side], unit);
    Star firing = position->map->firing[square];
    Star charging = position->map->charging[square];
    terrain->cover[unit] = (uint8_t)terrain_defense(position->map->terrain[square]);
    for (int ring = 0; ring < STAR_RINGS; ring++) {
        terrain->firing[ring][unit] = (uint8_t)(firing >> ring * DIRECTIONS);
        terrain->charging[ring][unit] = (uint8_t)(charging >> ring * DIRECTIONS);
    }
    terrain->ground[unit] = (uint8_t)terrain_ground(position->map, square);
    int walks[WALKS];
    distances_from(distances, position, side, square, walks);
    for (Walk walk = 0; walk < WALKS; walk++)
        terrain->walks[walk][unit] = (uint8_t)walks[walk];
    for (Side owner = NORTH; owner <= SOUTH; owner++)
        for (int index = 0; index < position->armies[owner].arsenal_count; index++)
            terrain->to_arsenal[owner][index][unit] =
                distances->walk[cache->arsenals[owner][index]][square];
    int march = UNREACHABLE;
    for (int index = 0; index < position->armies[side_other(side)].arsenal_count; index++)
        march = int_min(march, distances->march[cache->arsenals[side_other(side)][index]][square]);
    terrain->goal_march[unit] = (uint8_t)march;
}

static inline void find_posts(UnitTerrain *terrain, const Distances *distances,
                              const Position *position, Side side) {
    const Army *army = &position->armies[side];
    bool networks = rules_have(position->rules, RULE_NETWORKS);
    memset(terrain->post, 0, sizeof terrain->post);
    FOR_EACH_BIT (relay, networks ? army->alive & army->relays : 0) {
        PostCosts costs;
        post_costs_init(&costs, distances, position, side, relay, terrain->middle);
        terrain->post[relay] = (uint8_t)steps_to_post(&costs, distances, army_square(army, relay));
    }
    int gap = UNREACHABLE;
    for (uint64_t rest = army_sources(army); rest; rest &= rest - 1) {
        Square source = position->sources[__builtin_ctzll(rest)][side].square;
        gap = int_min(gap, distances->to_lines[source][terrain->middle]);
    }
    terrain->light_gap = networks ? (uint8_t)gap : 0;
    terrain->radiating = army->radiating;
}

void terrain_cache_update(TerrainCache *cache, const Distances *distances, const Position *position,
                          const Square middles[SIDES]) {
    bool afresh = note_arsenals(cache, distances, position);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        UnitTerrain *terrain = &cache->armies[side];
        UnitSet kept = afresh ? 0
                              : terrain->known & lanes_same(terrain->row, army->row) &
                                    lanes_same(terrain->column, army->column);
        lanes_store(terrain->row, lanes_load(army->row));
        lanes_store(terrain->column, lanes_load(army->column));
        terrain->known = army->alive;
        FOR_EACH_BIT (unit, army->alive & ~kept)
            place_unit(cache, distances, position, side, unit);

        Square middle = middles[side_other(side)];
        kept = middle == terrain->middle ? kept : 0;
        terrain->middle = middle;
        FOR_EACH_BIT (unit, army->alive & ~kept) {
            terrain->walk[unit] = distances->walk[middle][army_square(army, unit)];
            terrain->march[unit] = distances->march[middle][army_square(army, unit)];
        }
        if (!kept || army->relays & ~kept || army->radiating != terrain->radiating)
            find_posts(terrain, distances, position, side);
    }
}
