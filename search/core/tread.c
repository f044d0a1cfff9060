#include "search/core/tread.h"

static inline bool note_landmarks(Footings *footings, const Atlas *atlas,
                                  const Position *position) {
    bool changed = footings->edition != atlas->edition;
    footings->edition = atlas->edition;
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < MAX_ARSENALS; index++) {
            Square square = index < position->armies[side].arsenal_count
                                ? position_arsenal(position, side, index)->square
                                : NO_SQUARE;
            changed |= footings->arsenals[side][index] != square;
            footings->arsenals[side][index] = square;
            if (square == NO_SQUARE)
                break;
        }
    return changed;
}

static inline void place_unit(Footings *footings, const Atlas *atlas, const Position *position,
                              Side side, int unit) {
    Footing *footing = &footings->armies[side];
    Square square = army_square(&position->armies[side], unit);
    Star firing = position->map->firing[square];
    Star charging = position->map->charging[square];
    Site site = atlas->sites[side][square];
    footing->cover[unit] = (uint8_t)terrain_defense(position->map->terrain[square]);
    for (int ring = 0; ring < STAR_RINGS; ring++) {
        footing->firing[ring][unit] = (uint8_t)(firing >> ring * DIRECTIONS);
        footing->charging[ring][unit] = (uint8_t)(charging >> ring * DIRECTIONS);
    }
    footing->to_supply[unit] = site.to_supply;
    footing->to_home[unit] = site.to_home;
    footing->to_goal[unit] = site.to_goal;
    footing->ways_out[unit] = site.ways_out;
    for (Side owner = NORTH; owner <= SOUTH; owner++)
        for (int index = 0; index < position->armies[owner].arsenal_count; index++)
            footing->to_arsenal[owner][index][unit] =
                atlas->walk[footings->arsenals[owner][index]][square];
}

void tread(Footings *footings, const Atlas *atlas, const Position *position) {
    bool afresh = note_landmarks(footings, atlas, position);
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        Footing *footing = &footings->armies[side];
        UnitSet kept = afresh ? 0
                              : footing->known & lanes_same(footing->row, army->row) &
                                    lanes_same(footing->column, army->column);
        lanes_store(footing->row, lanes_load(army->row));
        lanes_store(footing->column, lanes_load(army->column));
        footing->known = army->alive;
        FOR_EACH_BIT (unit, army->alive & ~kept)
            place_unit(footings, atlas, position, side, unit);
    }
}
