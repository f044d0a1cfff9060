#include "src/game/map.h"

#include "src/base/random.h"
#include "src/game/bearing.h"

Coordinates coordinates_table[1 + SQUARES];
Bearing bearing_table[(2 * ROWS - 1) * BEARING_STRIDE];
int8_t unbroken_ring_sizes[BLOCKS];

static Coordinates coordinates_at(uint32_t row, uint32_t column) {
    return (Coordinates){.rows = row * EACH_BYTE,
                         .columns = column * EACH_BYTE,
                         .lines = (row + COLUMNS - column) | column << 8 | (row + column) << 16 |
                                  row << 24,
                         .places = (row | row << 8 | row << 16 | column << 24) + EACH_BYTE};
}

__attribute__((constructor)) static void build_coordinates_table(void) {
    coordinates_table[0] = coordinates_at(NOWHERE, NOWHERE);
    for (int square = 0; square < SQUARES; square++)
        coordinates_table[1 + square] = coordinates_at(square / COLUMNS, square % COLUMNS);
}

__attribute__((constructor)) static void build_bearing_table(void) {
    for (size_t index = 0; index < sizeof bearing_table / sizeof *bearing_table; index++)
        bearing_table[index].distance = index == BEARING_CENTRE ? 0 : OFF_THE_LINES;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        ptrdiff_t step = bearing_place(direction_rows(direction), direction_columns(direction));
        int longest = direction_rows(direction) ? ROWS - 1 : COLUMNS - 1;
        for (int distance = 1; distance <= longest; distance++)
            bearing_table[BEARING_CENTRE + distance * step] =
                (Bearing){(uint8_t)direction, (uint8_t)distance};
    }
}

__attribute__((constructor)) static void build_ring_sizes(void) {
    for (uint32_t block = 0; block < BLOCKS; block++) {
        Window ring = 0;
        FOR_EACH_BIT (cell, block & ~bit(BLOCK_CENTRE))
            ring |= bit(window_cell(cell / BLOCK_SIDE - 1, cell % BLOCK_SIDE - 1));
        Window reached = ring & -ring;
        for (int step = 0; step < DIRECTIONS; step++)
            reached = window_spread(reached) & ring;
        unbroken_ring_sizes[block] = (int8_t)(reached == ring ? bits_count(ring) : -1);
    }
}

/* The board with a rim of mountains, so that no look from a square has to test for the edge. */
enum { RIM = STAR_RINGS, WIDTH = COLUMNS + 2 * RIM, PADDED_SQUARES = (ROWS + 2 * RIM) * WIDTH };

static int padded_square(int row, int column) {
    return (row + RIM) * WIDTH + column + RIM;
}

/* Adds a bit to a square's set if the terrain at an offset from it passes a test. `passes` has the
 * test's result for each padded square. Whole rows at a time, which the compiler vectorises. */
static void mark(uint32_t *restrict sets, const uint32_t *restrict passes, int rows, int columns,
                 int cell) {
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            sets[row * COLUMNS + column] |= passes[padded_square(row + rows, column + columns)]
                                            << cell;
}

static void mark_windows(Window windows[SQUARES], const uint32_t *passes) {
    for (int rows = -2; rows <= 2; rows++)
        for (int columns = -2; columns <= 2; columns++)
            mark(windows, passes, rows, columns, window_cell(rows, columns));
}

static void mark_stars(Star stars[SQUARES], const uint32_t *passes) {
    for (int direction = 0; direction < DIRECTIONS; direction++)
        for (int distance = 1; distance <= STAR_RINGS; distance++)
            mark(stars, passes, distance * direction_rows(direction),
                 distance * direction_columns(direction), star_cell(direction, distance));
}

/* Each square sees one further than its neighbour, so the neighbour's turn comes first. */
static void measure_sight(Map *map, int direction) {
    int step = direction_step(direction);
    int cell = window_cell(direction_rows(direction), direction_columns(direction));
    for (int index = 0; index < SQUARES; index++) {
        int square = step < 0 ? index : SQUARES - 1 - index;
        if (bits_have(map->passable[square], cell))
            map->sight[square][direction] = (uint8_t)(map->sight[square + step][direction] + 1);
    }
}

void map_init(Map *map, const Setup *setup, Rules rules) {
    /* Seeded searches depend on the key, so these two switches enter it only when they are off. */
    Rules usually_on = bit(RULE_RIDES_ZIGZAG) | bit(RULE_RELAYS_TOUCH);
    *map = (Map){.key = rules ^ usually_on, .path = simd_best()};
    uint32_t passable[PADDED_SQUARES] = {0};
    uint32_t chargeable[PADDED_SQUARES] = {0};
    for (Square square = 0; square < (Square)SQUARES; square++) {
        uint8_t terrain = setup->cells[square].terrain;
        map->terrain[square] = terrain >= TERRAIN_NORTH_ARSENAL ? TERRAIN_PLAIN : terrain;
        if (terrain >= TERRAIN_NORTH_ARSENAL)
            bitboard_add(&map->arsenals, square);
        map->key = random_mix(map->key + map->terrain[square] + 1);
        int padded = padded_square(square_row(square), square_column(square));
        passable[padded] = terrain != TERRAIN_MOUNTAIN;
        chargeable[padded] = passable[padded] && (terrain != TERRAIN_FORTRESS ||
                                                  rules_have(rules, RULE_ANY_CAVALRY_CHARGES));
    }
    mark_windows(map->passable, passable);
    mark_stars(map->firing, passable);
    mark_stars(map->charging, chargeable);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        measure_sight(map, direction);
    for (int square = 0; square < SQUARES; square++) {
        if (rules_have(rules, RULE_MOUNTAINS_BLOCK_FIRE))
            map->firing[square] = star_columns(map->firing[square]);
        map->charging[square] =
            terrain_defense(map->terrain[square]) ? 0 : star_columns(map->charging[square]);
    }
}
