#include "src/game/map.h"

#include "src/base/random.h"

static bool is_passable(const Map *map, int row, int column) {
    return square_exists(row, column) && map->terrain[square_at(row, column)] != TERRAIN_MOUNTAIN;
}

static Window passable_window(const Map *map, int row, int column) {
    Window window = 0;
    for (int rows = -2; rows <= 2; rows++)
        for (int columns = -2; columns <= 2; columns++)
            if (is_passable(map, row + rows, column + columns))
                window |= bit(window_cell(rows, columns));
    return window;
}

static int sight_length(const Map *map, int row, int column, int direction) {
    int length = 0;
    while (
        is_passable(map, row += direction_rows(direction), column += direction_columns(direction)))
        length++;
    return length;
}

static void chart_star(Map *map, Square centre, Rules rules) {
    Star passable = 0;
    Star fortresses = 0;
    for (int cell = 0; cell < STAR_CELLS; cell++) {
        int distance = cell / DIRECTIONS + 1;
        if (!is_passable(map, square_row(centre) + distance * direction_rows(cell % DIRECTIONS),
                         square_column(centre) + distance * direction_columns(cell % DIRECTIONS)))
            continue;
        passable |= bit(cell);
        if (map->terrain[star_square(centre, cell)] == TERRAIN_FORTRESS)
            fortresses |= bit(cell);
    }
    map->firing[centre] =
        rules_have(rules, RULE_MOUNTAINS_BLOCK_FIRE) ? star_columns(passable) : passable;
    if (!rules_have(rules, RULE_ANY_CAVALRY_CHARGES))
        passable &= ~fortresses;
    map->charging[centre] = terrain_defense(map->terrain[centre]) ? 0 : star_columns(passable);
}

void map_init(Map *map, const Setup *setup, Rules rules) {
    map->key = rules;
    for (int square = 0; square < SQUARES; square++) {
        uint8_t terrain = setup->cells[square].terrain;
        map->terrain[square] = terrain >= TERRAIN_NORTH_ARSENAL ? TERRAIN_PLAIN : terrain;
        map->key = random_mix(map->key + map->terrain[square] + 1);
    }
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            Square square = square_at(row, column);
            map->passable[square] = passable_window(map, row, column);
            for (int direction = 0; direction < DIRECTIONS; direction++)
                map->sight[square][direction] = (uint8_t)sight_length(map, row, column, direction);
            chart_star(map, square, rules);
        }
}
