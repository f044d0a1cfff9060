#include "search/eval/distances.h"

/* A bit for each column of each row, with an empty row on either side. */
typedef struct {
    uint32_t rows[ROWS + 2];
} Region;

static void region_add(Region *region, Square square) {
    region->rows[square_row(square) + 1] |= bit(square_column(square));
}

/* Writes each square's distance from the region `front`. */
static void flood(Region front, Region open, uint8_t distances[SQUARES]) {
    memset(distances, UNREACHABLE, SQUARES);
    for (int distance = 0, reached = 1; reached && distance < UNREACHABLE; distance++) {
        Region wide = {{0}};
        reached = 0;
        for (int row = 1; row <= ROWS; row++) {
            uint32_t columns = front.rows[row] & open.rows[row];
            FOR_EACH_BIT (column, columns)
                distances[square_at(row - 1, column)] = (uint8_t)distance;
            reached |= columns != 0;
            open.rows[row] &= ~columns;
            wide.rows[row] = columns | columns << 1 | columns >> 1;
        }
        for (int row = 1; row <= ROWS; row++)
            front.rows[row] = wide.rows[row - 1] | wide.rows[row] | wide.rows[row + 1];
    }
}

static Region in_sight_of_arsenals(const Position *position, Side side) {
    Region region = {{0}};
    for (int index = 0; index < position->armies[side].arsenal_count; index++) {
        Square arsenal = position_arsenal(position, side, index)->square;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            for (int distance = 0; distance <= position->map->sight[arsenal][direction]; distance++)
                region_add(&region, (Square)(arsenal + distance * direction_step(direction)));
    }
    return region;
}

static Region arsenals_of(const Position *position, Side side) {
    Region region = {{0}};
    for (int index = 0; index < position->armies[side].arsenal_count; index++)
        region_add(&region, position_arsenal(position, side, index)->square);
    return region;
}

static void chart_sites(Distances *distances, const Position *position, Region open) {
    uint8_t to_supply[SIDES][SQUARES];
    uint8_t to_arsenal[SIDES][SQUARES];
    for (Side side = NORTH; side <= SOUTH; side++) {
        flood(in_sight_of_arsenals(position, side), open, to_supply[side]);
        flood(arsenals_of(position, side), open, to_arsenal[side]);
    }
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int square = 0; square < SQUARES; square++)
            distances->sites[side][square] =
                (Site){to_supply[side][square], to_arsenal[side][square],
                       to_arsenal[side_other(side)][square],
                       (uint8_t)bits_count(position->map->passable[square] & WINDOW_NEIGHBOURS)};
}

void distances_update(Distances *distances, const Position *position) {
    const Map *map = position->map;
    Region open = {{0}};
    for (int square = 0; square < SQUARES; square++)
        if (map->terrain[square] != TERRAIN_MOUNTAIN)
            region_add(&open, (Square)square);
    chart_sites(distances, position, open);
    if (distances->edition++ && distances->map_key == map->key)
        return;
    for (int square = 0; square < SQUARES; square++) {
        Region start = {{0}};
        region_add(&start, (Square)square);
        flood(start, open, distances->walk[square]);
    }
    distances->map_key = map->key;
}
