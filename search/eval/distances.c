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

/* An army files through a gap one square wide, and is slow in one of two. */
static int march_steps(const Map *map, int square) {
    enum { NORTHWARD = 1, WESTWARD = 3, EASTWARD = 4, SOUTHWARD = 6, DEFILE = 12, NARROWS = 3 };
    const uint8_t *sight = map->sight[square];
    int room = int_min(sight[NORTHWARD] + sight[SOUTHWARD], sight[WESTWARD] + sight[EASTWARD]);
    return room == 0 ? DEFILE : room == 1 ? NARROWS : 1;
}

/* Sweeps down the board and up again, each square learning from the four neighbours before it. */
static void measure_walks(DistanceTable table, const Map *map, bool marching) {
    memset(table, UNREACHABLE, sizeof(DistanceTable));
    for (int square = 0; square < SQUARES; square++)
        if (map->terrain[square] != TERRAIN_MOUNTAIN)
            table[square][square] = 0;
    for (int sweep = 0, changed = true; changed || sweep < 2; sweep++) {
        changed = false;
        for (int index = 0; index < SQUARES * DIRECTIONS / 2; index++) {
            int square = sweep % 2 ? SQUARES - 1 - index / 4 : index / 4;
            int direction = sweep % 2 * 4 + index % 4;
            int next = square + direction_step(direction);
            if (map->terrain[square] != TERRAIN_MOUNTAIN && map->sight[square][direction])
                changed |= relax(table[square], table[next], marching ? march_steps(map, next) : 1);
        }
    }
}

/* The squares of one line between mountains all see each other. */
static void measure_lines(Distances *distances, const Map *map) {
    memset(distances->to_lines, UNREACHABLE, sizeof distances->to_lines);
    for (int end = 0; end < SQUARES; end++)
        for (int direction = 0; direction < DIRECTIONS / 2; direction++) {
            if (map->terrain[end] == TERRAIN_MOUNTAIN ||
                map->sight[end][DIRECTIONS - 1 - direction])
                continue;
            uint8_t line[DISTANCE_ROW];
            memset(line, UNREACHABLE, sizeof line);
            for (int step = 0; step <= map->sight[end][direction]; step++)
                relax(line, distances->walk[end + step * direction_step(direction)], 0);
            for (int step = 0; step <= map->sight[end][direction]; step++)
                relax(distances->to_lines[end + step * direction_step(direction)], line, 0);
        }
}

/* A few posts at a time, since a whole column of the table would not stay in the cache. */
static void cost_posts(Distances *distances) {
    enum { POSTS_AT_ONCE = 20 };
    _Static_assert(SQUARES % POSTS_AT_ONCE == 0, "the last block is whole");
    for (int first = 0; first < SQUARES; first += POSTS_AT_ONCE)
        for (int goal = 0; goal < SQUARES; goal++)
            for (int post = first; post < first + POSTS_AT_ONCE; post++)
                distances->post_costs[goal][post] = distances->to_lines[post][goal];
    for (int goal = 0; goal < SQUARES; goal++)
        for (int post = 0; post < SQUARES; post++)
            distances->post_costs[goal][post] =
                (uint8_t)int_min(STEPS_PER_GAP * distances->post_costs[goal][post], UNREACHABLE);
}

void distances_update(Distances *distances, const Position *position) {
    const Map *map = position->map;
    if (distances->edition && distances->map_key == map->key)
        return;
    if (!distances->edition || memcmp(distances->terrain, map->terrain, SQUARES) != 0) {
        measure_walks(distances->walk, map, false);
        measure_walks(distances->march, map, true);
        measure_lines(distances, map);
        cost_posts(distances);
        memcpy(distances->terrain, map->terrain, SQUARES);
    }
    distances->map_key = map->key;
    distances->edition++;
}
