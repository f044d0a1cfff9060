#include "tools/train/openings.h"

#include "search/formation.h"
#include "src/book/book.h"

enum { BOOK_PERCENT = 50, RANDOM_MAP_PERCENT = 50, THINNED_PERCENT = 30, HALF = ROWS / 2 };
enum { HUDDLE_PERCENT = 75, HUDDLE_TRIES = 20 };

static bool chance(Random *random, int percent) {
    return random_below(random, 100) < percent;
}

static Square square_in_half(Random *random, Side side, int first_row, int rows) {
    int row = first_row + random_below(random, rows);
    return square_at(side == NORTH ? row : ROWS - 1 - row, random_below(random, COLUMNS));
}

static void put_terrain(Setup *setup, Random *random, Side side, Terrain terrain, int rows) {
    Square square = 0;
    do
        square = square_in_half(random, side, 0, rows);
    while (setup->cells[square].terrain != TERRAIN_PLAIN);
    setup->cells[square].terrain = (uint8_t)terrain;
}

/* Mountains that wander from a square, mostly straight on, with a pass among them. */
static void put_range(Setup *setup, Random *random, Side side) {
    static const int straight[] = {1, 3, 4, 6};
    Square square = square_in_half(random, side, 1, HALF - 2);
    int direction = straight[random_below(random, 4)];
    int length = 3 + random_below(random, 8);
    int pass = random_below(random, 2 * length);
    for (int step = 0; step < length; step++) {
        setup->cells[square].terrain = step == pass ? TERRAIN_PASS : TERRAIN_MOUNTAIN;
        if (chance(random, 25))
            direction = straight[random_below(random, 4)];
        if (square_exists(square_row(square) + direction_rows(direction),
                          square_column(square) + direction_columns(direction)))
            square = (Square)(square + direction_step(direction));
    }
}

static void draw_map(Setup *setup, Random *random) {
    memset(setup->cells, 0, sizeof setup->cells);
    for (int ranges = 2 + random_below(random, 3); ranges > 0; ranges--)
        put_range(setup, random, (Side)(ranges % SIDES));
    int arsenals = chance(random, 85) ? 2 : 1 + random_below(random, 4);
    for (Side side = NORTH; side <= SOUTH; side++) {
        for (int count = 0; count < 3; count++)
            put_terrain(setup, random, side, TERRAIN_FORTRESS, HALF);
        for (int count = 0; count < arsenals; count++)
            put_terrain(setup, random, side, terrain_arsenal(side), HALF / 2);
    }
}

/* Takes the side's army off, and returns the bare map. */
static Setup withdraw(Setup *setup, Side side) {
    Setup terrain = *setup;
    for (int square = 0; square < SQUARES; square++) {
        terrain.cells[square] = (Cell){.terrain = setup->cells[square].terrain};
        if (setup->cells[square].side == side)
            setup->cells[square] = terrain.cells[square];
    }
    return terrain;
}

/* Leaves the setup without that army if the map has no room for one. */
static void deploy_at_random(Setup *setup, Random *random, Side side) {
    Setup terrain = withdraw(setup, side);
    Formation formation;
    if (formation_random(&terrain, rules_of_preset(PRESET_STANDARD), side, random, &formation))
        formation_place(&formation, setup);
}

/* A square in the side's half: by turns on an arsenal, in a fortress, on an edge, or anywhere. */
static Square choose_refuge(const Setup *setup, Random *random, Side side) {
    enum { ARSENAL, FORTRESS, EDGE, ANYWHERE, REFUGES };
    for (int kind = random_below(random, REFUGES), tries = 0;; tries++) {
        Square square = square_in_half(random, side, 0, HALF);
        Terrain terrain = setup->cells[square].terrain;
        bool edge =
            square_row(square) % (ROWS - 1) == 0 || square_column(square) % (COLUMNS - 1) == 0;
        if (kind == ANYWHERE || tries > 4 * SQUARES || (kind == EDGE && edge) ||
            (kind == FORTRESS && terrain == TERRAIN_FORTRESS) ||
            (kind == ARSENAL && terrain == terrain_arsenal(side)))
            return square;
    }
}

static void huddle(Setup *setup, Random *random, Side side) {
    Setup changed = *setup;
    Setup terrain = withdraw(&changed, side);
    Formation formation;
    for (int tries = 0; tries < HUDDLE_TRIES; tries++) {
        Square refuge = choose_refuge(setup, random, side);
        Square rear = chance(random, 75) ? refuge : square_in_half(random, side, 0, HALF);
        if (formation_huddle(&terrain, rules_of_preset(PRESET_STANDARD), side, refuge, rear,
                             &formation)) {
            formation_place(&formation, &changed);
            *setup = changed;
            return;
        }
    }
}

/* So that unequal and thin armies are met often. */
static void thin_out(Setup *setup, Random *random) {
    int percent = 5 + random_below(random, 55);
    for (int square = 0; square < SQUARES; square++) {
        Cell *cell = &setup->cells[square];
        if (random_below(random, unit_is_relay(cell->kind) ? 400 : 100) < percent)
            *cell = (Cell){.terrain = cell->terrain};
    }
}

static Rules choose_rules(Random *random) {
    int roll = random_below(random, 100);
    Rules rules = rules_of_preset(roll < 16   ? PRESET_PYKRIEG
                                  : roll < 32 ? PRESET_DEBORD
                                              : PRESET_STANDARD);
    return chance(random, 2) ? (Rules)(rules & ~bit(RULE_NETWORKS)) : rules;
}

void opening_choose(Random *random, PlayedGame *game) {
    Setup *setup = &game->start;
    uint64_t seed = random_next(random);
    book_opening(seed, 0, setup);
    if (!chance(random, BOOK_PERCENT)) {
        bool new_map = chance(random, RANDOM_MAP_PERCENT);
        if (new_map)
            draw_map(setup, random);
        for (Side side = NORTH; side <= SOUTH; side++)
            if (new_map || chance(random, 75))
                deploy_at_random(setup, random, side);
    }
    Side first = chance(random, 50) ? NORTH : SOUTH;
    if (game->kind == GAME_SIEGE && chance(random, HUDDLE_PERCENT))
        huddle(setup, random, side_other(first));
    if (chance(random, THINNED_PERCENT))
        thin_out(setup, random);
    setup->turn = turn_state_begin(first, 1);
    game->rules = choose_rules(random);
}
