#include "tests/support/scene.h"

#include <string.h>

/* The part of the board where the fight is. */
typedef struct {
    int top, left, rows, columns;
} Field;

static const Field WHOLE_BOARD = {0, 0, ROWS, COLUMNS};

static bool one_in(Random *random, int odds) {
    return random_below(random, odds) == 0;
}

static int between(Random *random, int low, int high) {
    return low + random_below(random, high - low + 1);
}

/* Often against an edge, where lines and windows must not wrap around. */
static Field random_field(Random *random, int units) {
    int side = between(random, 4, 10);
    while (side * side < 2 * units)
        side++;
    if (one_in(random, 8))
        return WHOLE_BOARD;
    int top = int_clamp(between(random, -3, ROWS - side + 3), 0, ROWS - side);
    int left = int_clamp(between(random, -3, COLUMNS - side + 3), 0, COLUMNS - side);
    return (Field){top, left, side, side};
}

static Square random_square(Random *random, Field field) {
    int row = field.top + random_below(random, field.rows);
    return square_at(row, field.left + random_below(random, field.columns));
}

static void scatter(Random *random, Setup *setup, Field field, Terrain terrain, int count) {
    while (count > 0) {
        Cell *cell = &setup->cells[random_square(random, field)];
        if (cell->terrain == TERRAIN_PLAIN) {
            cell->terrain = (uint8_t)terrain;
            count--;
        }
        /* A small field may be full. */
        if (one_in(random, 64))
            field = WHOLE_BOARD;
    }
}

static void draw_map(Random *random, Setup *setup, Field field) {
    for (Side side = NORTH; side <= SOUTH; side++) {
        int near = one_in(random, 40) ? 0 : between(random, 1, 2);
        int far = one_in(random, 6) ? between(random, 1, MAX_ARSENALS - near) : 0;
        scatter(random, setup, field, terrain_arsenal(side), near);
        scatter(random, setup, WHOLE_BOARD, terrain_arsenal(side), far);
    }
    int most = field.rows * field.columns / 8;
    scatter(random, setup, field, TERRAIN_MOUNTAIN, between(random, 0, most));
    scatter(random, setup, field, TERRAIN_PASS, between(random, 0, most / 2));
    scatter(random, setup, field, TERRAIN_FORTRESS, between(random, 0, most / 2));
    scatter(random, setup, WHOLE_BOARD, TERRAIN_MOUNTAIN, between(random, 0, 20));
}

static bool can_stand(const Setup *setup, Rules rules, Square square, Cell unit) {
    Cell cell = setup->cells[square];
    bool raids = cell.terrain == terrain_arsenal(side_other(unit.side));
    return !cell.occupied && cell.terrain != TERRAIN_MOUNTAIN &&
           !(raids && rules_is_troop(rules, unit.kind));
}

static void put_unit(Setup *setup, Square square, Cell unit) {
    unit.terrain = setup->cells[square].terrain;
    setup->cells[square] = unit;
}

/* Half of an army is of one kind, for long charges and long chains of relays. */
static void raise_army(Random *random, Setup *setup, Rules rules, Field field, Side side,
                       int size) {
    static const UnitKind favourites[] = {INFANTRY, INFANTRY, CAVALRY, CAVALRY, RELAY, SWIFT_RELAY};
    UnitKind favourite = favourites[random_below(random, sizeof favourites / sizeof *favourites)];
    while (size > 0) {
        UnitKind kind = one_in(random, 2) ? favourite : (UnitKind)random_below(random, UNIT_KINDS);
        Cell unit = {.occupied = true, .side = (uint8_t)side, .kind = (uint8_t)kind};
        Square square = random_square(random, one_in(random, 12) ? WHOLE_BOARD : field);
        if (can_stand(setup, rules, square, unit)) {
            put_unit(setup, square, unit);
            size--;
        }
    }
}

static int random_army_size(Random *random) {
    if (one_in(random, 10))
        return MAX_UNITS;
    return between(random, 1, one_in(random, 3) ? 4 : 17);
}

static bool has_moved(const TurnState *turn, Square square) {
    for (int index = 0; index < turn->move_count; index++)
        if (turn->moves[index].to == square)
            return true;
    return false;
}

/* One of the mover's units that have not moved, or NO_SQUARE. */
static Square random_mover(Random *random, const Setup *setup) {
    Square found[MAX_UNITS];
    int count = 0;
    for (int square = 0; square < SQUARES; square++)
        if (setup->cells[square].occupied && setup->cells[square].side == setup->turn.side &&
            !has_moved(&setup->turn, (Square)square))
            found[count++] = (Square)square;
    return count ? found[random_below(random, count)] : (Square)NO_SQUARE;
}

static void try_step(Random *random, Setup *setup, Rules rules) {
    Square from = random_mover(random, setup);
    if (from == NO_SQUARE)
        return;
    int row = square_row(from) + between(random, -1, 1);
    int column = square_column(from) + between(random, -1, 1);
    Square to = square_at(row, column);
    if (!square_exists(row, column) || !can_stand(setup, rules, to, setup->cells[from]))
        return;
    put_unit(setup, to, setup->cells[from]);
    put_unit(setup, from, (Cell){0});
    setup->turn.moves[setup->turn.move_count++] = (Move){from, to};
}

static void play_part_of_turn(Random *random, Setup *setup, Rules rules) {
    TurnState *turn = &setup->turn;
    for (int tries = between(random, 1, 10); tries && turn->move_count < MOVES_PER_TURN; tries--)
        try_step(random, setup, rules);
    turn->battle = turn->move_count == MOVES_PER_TURN || one_in(random, 12);
    if (!turn->move_count)
        return;
    turn->attack_spent = !rules_have(rules, RULE_ARSENAL_ENDS_TURN) && one_in(random, 4);
    if (!rules_have(rules, RULE_RETREATER_ATTACKS) && one_in(random, 2))
        turn->retreated = turn->moves[0].to;
}

Rules scene_rules(Random *random) {
    if (one_in(random, 3))
        return rules_of_preset((Preset)random_below(random, PRESETS));
    /* Half of the switches mean little without networks, so that one is mostly on. */
    uint32_t networks = one_in(random, 4) ? 0 : 1U << RULE_NETWORKS;
    return (Rules)(random_below(random, 1 << RULE_SWITCHES) | networks);
}

void scene_setup(Random *random, Rules rules, Setup *setup) {
    memset(setup, 0, sizeof *setup);
    int north = random_army_size(random);
    int south = random_army_size(random);
    Field field = random_field(random, north + south);
    draw_map(random, setup, field);
    raise_army(random, setup, rules, field, NORTH, north);
    raise_army(random, setup, rules, field, SOUTH, south);
    Side side = one_in(random, 2) ? NORTH : SOUTH;
    setup->turn = turn_state_begin(side, between(random, 1, 200));
    if (one_in(random, 3))
        play_part_of_turn(random, setup, rules);
    else if (one_in(random, 4))
        setup->turn.must_retreat = random_mover(random, setup);
}

Action scene_action(Random *random, const ActionList *list) {
    int draws = one_in(random, 4) ? 20 : 1;
    Action action;
    do
        action = list->actions[random_below(random, list->count)];
    while (action.kind == ACTION_MOVE && --draws > 0);
    return action;
}
