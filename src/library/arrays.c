#include "src/library/arrays.h"

#include "src/library/guard.h"
#include "src/library/objects.h"

#include <assert.h>

/* Where a thing has a plane for each side, the viewer's comes first. */
typedef enum {
    PLANE_UNITS,
    PLANE_ONLINE = PLANE_UNITS + SIDES * UNIT_KINDS,
    PLANE_LINES = PLANE_ONLINE + SIDES,
    PLANE_ARSENALS = PLANE_LINES + SIDES,
    PLANE_TERRAIN = PLANE_ARSENALS + SIDES,
    PLANE_MOVED = PLANE_TERRAIN + TERRAIN_FORTRESS,
    PLANE_MUST_RETREAT,
    PLANE_RETREATED,
    PLANE_MOVES_LEFT,
    PLANE_ATTACK_LEFT,
    PLANE_TURNS_LEFT,
    PLANE_RULES,
    PLANES
} Plane;

static_assert((int)PLANES == (int)MARENGO_PLANES, "the header counts the planes");
static_assert(PASS_INDEX + 1 == MARENGO_INDICES, "the header counts the indices");
static_assert((int)RULE_SWITCHES <= (int)ROWS, "each switch has a row of its plane");

const char *marengo_plane_name(int plane) {
    static const char *const names[PLANES] = {"own_infantry",   "own_cavalry",
                                              "own_cannon",     "own_swift_cannon",
                                              "own_relay",      "own_swift_relay",
                                              "enemy_infantry", "enemy_cavalry",
                                              "enemy_cannon",   "enemy_swift_cannon",
                                              "enemy_relay",    "enemy_swift_relay",
                                              "own_online",     "enemy_online",
                                              "own_lines",      "enemy_lines",
                                              "own_arsenal",    "enemy_arsenal",
                                              "mountain",       "pass",
                                              "fortress",       "moved",
                                              "must_retreat",   "retreated",
                                              "moves_left",     "attack_left",
                                              "turns_left",     "rules"};
    return plane >= 0 && plane < PLANES ? names[plane] : NULL;
}

/* South sees the board turned round. It is its own inverse. */
static int seen_by(Side viewer, int square) {
    return viewer == NORTH ? square : SQUARES - 1 - square;
}

typedef struct {
    uint8_t (*planes)[SQUARES];
    Side viewer;
} View;

static void put(View view, int plane, Square square) {
    if (square != NO_SQUARE)
        view.planes[plane][seen_by(view.viewer, square)] = 1;
}

static void put_army(View view, const Position *position, Side side) {
    const Army *army = &position->armies[side];
    int role = side != view.viewer;
    FOR_EACH_BIT (unit, army->alive)
        put(view, PLANE_UNITS + role * UNIT_KINDS + army->kind[unit], army_square(army, unit));
    FOR_EACH_BIT (unit, army->online)
        put(view, PLANE_ONLINE + role, army_square(army, unit));
    for (int index = 0; index < army->arsenal_count; index++)
        put(view, PLANE_ARSENALS + role, position_arsenal(position, side, index)->square);
    Bitboard lit = position_lit_squares(position, side);
    for (int word = 0; word < BITBOARD_WORDS; word++)
        for (uint64_t bits = lit.words[word]; bits; bits &= bits - 1)
            put(view, PLANE_LINES + role, (Square)(64 * word + __builtin_ctzll(bits)));
}

static void put_turn(View view, const TurnState *turn, int64_t last_turn) {
    for (int index = 0; index < turn->move_count && !turn->battle; index++)
        put(view, PLANE_MOVED, turn->moves[index].to);
    put(view, PLANE_MUST_RETREAT, turn->must_retreat);
    put(view, PLANE_RETREATED, turn->retreated);
    if (turn->side == view.viewer) {
        memset(view.planes[PLANE_MOVES_LEFT], turn->battle ? 0 : MOVES_PER_TURN - turn->move_count,
               SQUARES);
        memset(view.planes[PLANE_ATTACK_LEFT], !turn->attack_spent, SQUARES);
    }
    int64_t left = last_turn ? int64_max(last_turn - turn->number + 1, 0) : UINT8_MAX;
    memset(view.planes[PLANE_TURNS_LEFT], left < UINT8_MAX ? (int)left : UINT8_MAX, SQUARES);
}

void arrays_write_planes(const Position *position, Side viewer, int64_t last_turn,
                         uint8_t *planes) {
    View view = {(uint8_t(*)[SQUARES])planes, viewer};
    memset(planes, 0, PLANES * sizeof *view.planes);
    put_army(view, position, NORTH);
    put_army(view, position, SOUTH);
    for (int square = 0; square < SQUARES; square++)
        if (position->map->terrain[square] != TERRAIN_PLAIN)
            put(view, PLANE_TERRAIN + position->map->terrain[square] - TERRAIN_MOUNTAIN,
                (Square)square);
    put_turn(view, &position->turn, last_turn);
    for (RuleSwitch rule = 0; rule < RULE_SWITCHES; rule++)
        memset(&view.planes[PLANE_RULES][square_at((int)rule, 0)],
               rules_have(position->rules, rule), COLUMNS);
}

int arrays_index(Action action, Side mover) {
    if (action.kind == ACTION_ATTACK)
        return WINDOW_CENTRE * SQUARES + seen_by(mover, action.to);
    if (action.kind != ACTION_MOVE)
        return action.kind == ACTION_PASS ? PASS_INDEX : -1;
    if (action.from == action.to || square_distance(action.from, action.to) > WINDOW_SIDE / 2)
        return -1;
    Square from = (Square)seen_by(mover, action.from);
    return window_cell_of(from, (Square)seen_by(mover, action.to)) * SQUARES + from;
}

bool arrays_action(int64_t index, Side mover, Action *action) {
    *action = action_plain(ACTION_PASS);
    if (index < 0 || index >= PASS_INDEX)
        return index == PASS_INDEX;
    int cell = (int)index / SQUARES;
    Square from = (Square)(index % SQUARES);
    Square to = (Square)seen_by(mover, window_square(from, cell));
    *action =
        cell == WINDOW_CENTRE ? action_attack(to) : action_move((Square)seen_by(mover, from), to);
    return square_exists(square_row(from) + cell / WINDOW_SIDE - WINDOW_SIDE / 2,
                         square_column(from) + cell % WINDOW_SIDE - WINDOW_SIDE / 2);
}

void arrays_write_mask(const Position *position, uint8_t *mask) {
    ActionList list;
    position_legal_actions(position, &list);
    memset(mask, 0, MARENGO_INDICES);
    for (int index = 0; index < list.count; index++)
        mask[arrays_index(list.actions[index], position->turn.side)] = 1;
}

bool marengo_planes(const MarengoGame *game, int side, uint8_t *planes) {
    if (!game || !planes || !library_is_side(side))
        return false;
    arrays_write_planes(game_position(game->game), side, game_turn_limit(game->game), planes);
    return true;
}

bool marengo_mask(const MarengoGame *game, uint8_t mask[MARENGO_INDICES]) {
    if (!game || !mask)
        return false;
    if (outcome_is_over(game_outcome(game->game)))
        memset(mask, 0, MARENGO_INDICES);
    else
        arrays_write_mask(game_position(game->game), mask);
    return true;
}

int marengo_index_of_action(MarengoAction action, int side) {
    Action known;
    return library_is_side(side) && library_unpack(action, &known) ? arrays_index(known, side)
                                                                   : MARENGO_NONE;
}

MarengoAction marengo_action_of_index(int index, int side) {
    Action action;
    return library_is_side(side) && arrays_action(index, side, &action) ? library_pack(action)
                                                                        : MARENGO_NONE;
}

static int mirror_in_row(int place, int width) {
    return place + width - 1 - 2 * (place % width);
}

static Square mirror_square(Square square) {
    return (Square)(square == NO_SQUARE ? NO_SQUARE : mirror_in_row(square, COLUMNS));
}

static Action mirror_action(Action action) {
    return (Action){action.kind, mirror_square(action.from), mirror_square(action.to)};
}

int marengo_mirror_index(int index) {
    if (index < 0 || index >= PASS_INDEX)
        return index == PASS_INDEX ? index : MARENGO_NONE;
    return mirror_in_row(index / SQUARES, WINDOW_SIDE) * SQUARES +
           mirror_in_row(index % SQUARES, COLUMNS);
}

MarengoAction marengo_mirror_action(MarengoAction action) {
    Action known;
    return library_unpack(action, &known) ? library_pack(mirror_action(known)) : MARENGO_NONE;
}

static Game *create_mirrored(const Position *position) {
    Setup setup;
    position_describe(position, &setup);
    Setup mirrored = setup;
    for (int square = 0; square < SQUARES; square++)
        mirrored.cells[square] = setup.cells[mirror_square((Square)square)];
    TurnState *turn = &mirrored.turn;
    for (Move *move = turn->moves; move < turn->moves + turn->move_count; move++)
        *move = (Move){mirror_square(move->from), mirror_square(move->to)};
    turn->must_retreat = mirror_square(turn->must_retreat);
    turn->retreated = mirror_square(turn->retreated);
    return game_create(&mirrored, position->rules);
}

MarengoGame *marengo_mirror_game(const MarengoGame *game) {
    LIBRARY_GUARD(NULL, NULL);
    Game *twin = game ? create_mirrored(game_first_position(game->game)) : NULL;
    if (!twin)
        return NULL;
    for (size_t index = 0; index < game_step_count(game->game); index++) {
        Action step = mirror_action(game_steps(game->game)[index]);
        if (!game_play(twin, &step, 1, &(Refusal){0})) {
            game_destroy(twin);
            return NULL;
        }
    }
    game_set_turn_limit(twin, game_turn_limit(game->game));
    return library_wrap_game(twin, game->rules);
}
