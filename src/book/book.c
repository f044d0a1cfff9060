#include "src/book/book.h"

#include "src/base/random.h"
#include "src/format/deployment.h"
#include "src/game/kernel.h"

enum { QUIET_TURNS = 4, MOVE_ATTEMPTS = 40 };

/* The rules with the weakest network: a unit that is online under these is so under all. */
static Rules strictest_rules(void) {
    return rules_of_choice(
        (RuleChoice){.preset = PRESET_STANDARD, .forced_off = 1U << RULE_ADJACENT_RELAYS_RADIATE});
}

/* Not pykrieg's, which is book-1987 again on a map that lacks three features. */
static int choose_deployment(Random *random) {
    int index = random_below(random, deployment_count() - 1);
    return index + (index >= deployment_of_startpos(PRESET_PYKRIEG));
}

static void deploy(Random *random, Setup *setup) {
    Setup south;
    deployment_setup(choose_deployment(random), setup);
    deployment_setup(choose_deployment(random), &south);
    memcpy(&setup->cells[SQUARES / 2], &south.cells[SQUARES / 2], sizeof south.cells / 2);
}

static int count_online(const Position *position, Side side) {
    return bits_count(position->armies[side].online);
}

static bool is_at_home(Side side, Square square) {
    return (square < SQUARES / 2) == (side == NORTH);
}

/* Plays a random move, if it stays in the mover's territory and takes nobody offline. */
static void try_quiet_move(const GameKernel *kernel, Position *position, Random *random) {
    ActionList list;
    kernel->list_actions(position, &list);
    Action action = list.actions[random_below(random, list.count)];
    if (action.kind != ACTION_MOVE || !is_at_home(position->turn.side, action.to))
        return;
    Position after = *position;
    kernel->play(&after, action);
    if (count_online(&after, NORTH) >= count_online(position, NORTH) &&
        count_online(&after, SOUTH) >= count_online(position, SOUTH))
        *position = after;
}

static void play_quiet_turn(const GameKernel *kernel, Position *position, Random *random) {
    for (int attempt = 0; attempt < MOVE_ATTEMPTS && !position->turn.battle; attempt++)
        try_quiet_move(kernel, position, random);
    kernel->play(position, action_plain(ACTION_PASS));
}

/* No attack in this turn can be stronger: every unit that is near enough takes part. */
static int strongest_attack(const Position *position, Square target) {
    const Army *army = &position->armies[position->turn.side];
    bool open = position->map->terrain[target] == TERRAIN_PLAIN;
    int attack = 0;
    FOR_EACH_BIT (unit, army->alive) {
        const UnitType *type = unit_type(army->kind[unit]);
        bool charges = open && bits_have(army->cavalry, unit);
        int gap = square_distance(army_square(army, unit), target) - type->speed;
        if (gap <= (charges ? CHARGE_DEPTH : type->range))
            attack += type->attack + (charges ? CHARGE_BONUS : 0);
    }
    return attack;
}

static bool can_win_a_combat(const GameKernel *kernel, const Position *position) {
    const Army *enemy = &position->armies[side_other(position->turn.side)];
    FOR_EACH_BIT (unit, enemy->alive) {
        Combat combat;
        kernel->assess_combat(position, army_square(enemy, unit), &combat);
        if (strongest_attack(position, army_square(enemy, unit)) > combat.defense)
            return true;
    }
    return false;
}

/* Whether one move can take an enemy unit offline. */
static bool can_cut(const GameKernel *kernel, const Position *position) {
    Side enemy = side_other(position->turn.side);
    ActionList list;
    kernel->list_actions(position, &list);
    for (int index = 0; index < list.count; index++) {
        Position after;
        position_copy(&after, position);
        kernel->play(&after, list.actions[index]);
        if (count_online(&after, enemy) < count_online(position, enemy))
            return true;
    }
    return false;
}

/* Both armies are whole and online, and whichever side had the move could not harm the other. */
static bool is_balanced(const GameKernel *kernel, const Position *opening) {
    Position position = *opening;
    for (int turn = 0; turn < SIDES; turn++) {
        const Army *army = &position.armies[position.turn.side];
        if (army->online != army->alive || can_win_a_combat(kernel, &position) ||
            can_cut(kernel, &position))
            return false;
        kernel->play(&position, action_plain(ACTION_PASS));
    }
    return true;
}

void book_opening(uint64_t seed, uint64_t index, Setup *setup) {
    const GameKernel *kernel = game_kernel(simd_best());
    Random random = {random_mix(random_mix(seed) + index)};
    Map map;
    Position position;
    do {
        deploy(&random, setup);
        position_init(&position, &map, setup, strictest_rules());
        for (int turn = 0; turn < QUIET_TURNS; turn++)
            play_quiet_turn(kernel, &position, &random);
    } while (!is_balanced(kernel, &position));
    position_describe(&position, setup);
    setup->turn = turn_state_begin(NORTH, 1);
}
