#include "search/eval/distances.h"

/* Lowers each distance to the other's plus some steps. Returns whether any changed. */
static inline bool relax(uint8_t row[DISTANCE_ROW], const uint8_t other[DISTANCE_ROW], int steps) {
    Lanes changes = lanes_splat(0);
    for (int first = 0; first < DISTANCE_ROW; first += LANES) {
        Lanes before = lanes_load(row + first);
        Lanes after =
            lanes_min_unsigned(before, lanes_add(lanes_load(other + first), lanes_splat(steps)));
        changes = lanes_or(changes, lanes_subtract(after, before));
        lanes_store(row + first, after);
    }
    return lanes_to_bits(changes) != 0;
}

/* Sweeps down the board and up again, each square learning from the four neighbours before it. */
static void measure_walks(Distances *distances, const Map *map) {
    memset(distances->walk, UNREACHABLE, sizeof distances->walk);
    for (int square = 0; square < SQUARES; square++)
        if (map->terrain[square] != TERRAIN_MOUNTAIN)
            distances->walk[square][square] = 0;
    for (int sweep = 0, changed = true; changed || sweep < 2; sweep++) {
        changed = false;
        for (int index = 0; index < SQUARES * DIRECTIONS / 2; index++) {
            int square = sweep % 2 ? SQUARES - 1 - index / 4 : index / 4;
            int direction = sweep % 2 * 4 + index % 4;
            if (map->terrain[square] != TERRAIN_MOUNTAIN && map->sight[square][direction])
                changed |= relax(distances->walk[square],
                                 distances->walk[square + direction_step(direction)], 1);
        }
    }
}

static void add_arsenal(Distances *distances, const Map *map, Square arsenal) {
    memset(distances->to_lines[arsenal], UNREACHABLE, DISTANCE_ROW);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int distance = 0; distance <= map->sight[arsenal][direction]; distance++)
            relax(distances->to_lines[arsenal],
                  distances->walk[arsenal + distance * direction_step(direction)], 0);
    bitboard_add(&distances->arsenals, arsenal);
}

void distances_update(Distances *distances, const Position *position) {
    const Map *map = position->map;
    if (!distances->edition || distances->map_key != map->key) {
        measure_walks(distances, map);
        distances->arsenals = (Bitboard){{0}};
        distances->map_key = map->key;
        distances->edition++;
    }
    for (Side side = NORTH; side <= SOUTH; side++)
        for (int index = 0; index < position->armies[side].arsenal_count; index++) {
            Square arsenal = position_arsenal(position, side, index)->square;
            if (!bitboard_has(&distances->arsenals, arsenal))
                add_arsenal(distances, map, arsenal);
        }
}
