#include "src/book/book.h"

#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/game/board.h"

enum { QUIET_TURNS = 4, MOVE_ATTEMPTS = 80 };

/* The rules with the weakest network: a unit that is online under these is so under all. */
static Rules strictest_rules(void) {
    return rules_of_choice(
        (RuleChoice){.preset = PRESET_STANDARD, .forced_off = 1U << RULE_ADJACENT_RELAYS_RADIATE});
}

static void mix_deployments(Random *random, Setup *setup) {
    Setup south;
    deployment_setup(deployment_choose(random), setup);
    deployment_setup(deployment_choose(random), &south);
    *setup = deployment_join(setup, &south);
}

static int count_online(const Position *position, Side side) {
    return bits_count(position->armies[side].online);
}

/* No attack in the side's next turn can be stronger: every unit that is near enough takes part. */
static int strongest_attack(const Position *position, Side side, Square target) {
    const Army *army = &position->armies[side];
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

/* By how much such attacks could outdo the defense, summed over the units of both sides, and one
 * more for each unit that is offline. */
static int danger(const Position *position) {
    int sum = 0;
    for (Side side = NORTH; side <= SOUTH; side++) {
        const Army *army = &position->armies[side];
        sum += bits_count(army->alive & ~army->online);
        FOR_EACH_BIT (unit, army->alive) {
            int attack = strongest_attack(position, side_other(side), army_square(army, unit));
            if (!attack)
                continue;
            CombatReport combat = position_combat(position, army_square(army, unit));
            sum += int_max(attack - combat.defense, 0);
        }
    }
    return sum;
}

/* False unless the move that is drawn is legal and stays in the mover's territory. It is not drawn
 * from the list of actions, whose order is free to change. */
static bool random_move(const Position *position, Random *random, Action *move) {
    const Army *army = &position->armies[position->turn.side];
    int unit = random_below(random, bits_count(army->alive));
    int speed = (int)unit_type(army->kind[unit])->speed;
    int row = army->row[unit] + random_below(random, 2 * speed + 1) - speed;
    int column = army->column[unit] + random_below(random, 2 * speed + 1) - speed;
    *move = action_move(army_square(army, unit), square_at(row, column));
    return square_exists(row, column) && deployment_is_at_home(position->turn.side, move->to) &&
           !legality_refusal(position, *move);
}

/* Random moves that add no danger. While there is some, the first half of the attempts are kept
 * only if they lessen it. */
static void play_quiet_turn(Position *position, Random *random) {
    int level = danger(position);
    for (int attempt = 0; attempt < MOVE_ATTEMPTS && !position->turn.battle; attempt++) {
        Action action;
        if (!random_move(position, random, &action))
            continue;
        Position after = *position;
        position_play(&after, action);
        int new_level = danger(&after);
        if (new_level > level || (level && new_level == level && attempt < MOVE_ATTEMPTS / 2))
            continue;
        level = new_level;
        *position = after;
    }
    position_play(position, action_plain(ACTION_PASS));
}

/* Whether one move can take an enemy unit offline. */
static bool can_cut(const Position *position) {
    Side enemy = side_other(position->turn.side);
    ActionList list;
    position_legal_actions(position, &list);
    for (int index = 0; index < list.count; index++) {
        Position after = *position;
        position_play(&after, list.actions[index]);
        if (count_online(&after, enemy) < count_online(position, enemy))
            return true;
    }
    return false;
}

/* Whichever side had the move could not harm the other. */
static bool is_quiet(const Position *position) {
    Position passed = *position;
    position_play(&passed, action_plain(ACTION_PASS));
    return !danger(position) && !can_cut(position) && !can_cut(&passed);
}

void book_opening(uint64_t seed, uint64_t index, Setup *setup) {
    Random random = {random_mix(random_mix(seed) + index)};
    Map map;
    Position position;
    do {
        mix_deployments(&random, setup);
        position_init(&position, &map, setup, strictest_rules());
        for (int turn = 0; turn < QUIET_TURNS; turn++)
            play_quiet_turn(&position, &random);
    } while (!is_quiet(&position));
    position_describe(&position, setup);
    setup->turn = turn_state_begin(NORTH, 1);
}
