/* A move changes little of what can follow it. So the position is surveyed once, and the actions
 * after each move are counted by correcting the survey for the square left and the square taken. */
#include "src/game/core/replies.h"

#include "src/game/core/combat.h"
#include "src/game/core/lines.h"
#include "src/game/core/movement.h"
#include "src/game/core/network.h"
#include "src/game/core/play.h"

typedef struct {
    alignas(32) uint8_t moves[MAX_UNITS]; /* how many each of the regular units has, if online */
    int8_t reserves[MAX_UNITS];           /* see combat_reserves */
    UnitSet reachers[SQUARES]; /* the regular units that could enter each square if it were empty */
    const Position *position;
    const Army *army, *enemy;
    Side side;
    UnitSet waiting; /* those that have a move left after the next one, if online */
    UnitSet regular; /* those of them whose paths no friend can block */
    UnitSet targets;
    bool engaged; /* an enemy is on the star of a unit that could fire */
} Survey;

static uint64_t count_by_playing(const Position *position, Action action) {
    Position child;
    position_copy(&child, position);
    play_action(&child, action);
    return (uint64_t)movement_count_actions(&child);
}

static void survey_moves(Survey *survey) {
    const Position *position = survey->position;
    const Army *army = survey->army;
    memset(survey->moves, 0, sizeof survey->moves);
    memset(survey->reachers, 0, sizeof survey->reachers);
    FOR_EACH_BIT (unit, survey->regular) {
        Square from = army_square(army, unit);
        Window passable = position->map->passable[from];
        Window reach = passable & WINDOW_NEIGHBOURS;
        if (bits_have(army->swift, unit)) {
            Window enemies = bitboard_window(&position->occupied[side_other(survey->side)], from);
            reach |= passable & window_spread(reach & ~enemies);
        }
        survey->moves[unit] = (uint8_t)bits_count(reach & ~bitboard_window(&position->units, from));
        FOR_EACH_BIT (cell, reach)
            survey->reachers[window_square(from, cell)] |= bit(unit);
    }
}

static void survey_position(Survey *survey, const Position *position) {
    Side side = position->turn.side;
    const Army *army = &position->armies[side];
    survey->position = position;
    survey->side = side;
    survey->army = army;
    survey->enemy = &position->armies[side_other(side)];
    survey->waiting =
        position->turn.move_count < MOVES_PER_TURN - 1 ? army->alive & ~position->moved : 0;
    survey->regular = survey->waiting;
    if (!rules_have(position->rules, RULE_RIDE_THROUGH_COVER))
        survey->regular &= ~army->swift;
    survey_moves(survey);

    survey->engaged = false;
    FOR_EACH_BIT (unit, army->alive & ~army->relays)
        survey->engaged |=
            army_in_line(survey->enemy, army->row[unit], army->column[unit], STAR_RINGS) != 0;
    combat_reserves(position, side_other(side), survey->reserves);
    survey->targets = combat_targets_among(position, side_other(side),
                                           lanes_to_bits(lanes_load(survey->reserves)));
}

/* Of the units that may move, those whose moves the survey has. An offline swift relay crosses
 * only where its friends give cover. */
static inline UnitSet surveyed(const Survey *survey, UnitSet ready, UnitSet online) {
    return ready & survey->regular & (online | ~survey->army->swift);
}

/* The moves of surveyed units once a friend has left a square and is not yet on another. */
static inline int moves_after_leaving(const Survey *survey, UnitSet units, Square from) {
    return lanes_sum(lanes_and(lanes_load(survey->moves), lanes_from_bits(units))) +
           bits_count(survey->reachers[from] & units);
}

static inline UnitSet enemies_around(const Survey *survey, Square square) {
    return army_in_line(survey->enemy, square_row(square), square_column(square), STAR_RINGS);
}

/* The enemies that might fail to hold once the unit is on a square, if the networks stay. */
static inline UnitSet suspects_after(const Survey *survey, int unit, Square to) {
    Offsets offsets = army_offsets(survey->enemy, square_row(to), square_column(to));
    return lanes_to_bits(lanes_greater(offsets_most_fire(offsets, survey->army->kind[unit]),
                                       lanes_load(survey->reserves)));
}

/* `touched` are the enemies that have either end of the move on their stars. */
static inline int count_after_move(const Survey *survey, int unit, Square from, Square to,
                                   UnitSet touched) {
    Position child;
    position_copy(&child, survey->position);
    play_move(&child, unit, to);
    const Army *army = &child.armies[survey->side];
    Side defender = side_other(survey->side);

    UnitSet ready = army_active(army) & survey->waiting & ~bit(unit);
    UnitSet known = surveyed(survey, ready, army->online);
    int count = moves_after_leaving(survey, known, from) - bits_count(survey->reachers[to] & known);
    FOR_EACH_BIT (other, ready & ~known)
        count += bits_count(movement_destinations(&child, survey->side, other));

    UnitSet switched = (army->online ^ survey->army->online) & ~bit(unit);
    if (child.armies[defender].online != survey->enemy->online || (switched & army->online))
        return count + bits_count(combat_targets(&child, defender)) + 1;
    /* Friends that went offline can only weaken an attack. */
    UnitSet doubtful = touched | (switched ? survey->targets : 0);
    UnitSet suspects = suspects_after(survey, unit, to) & doubtful;
    return count + bits_count(survey->targets & ~doubtful) +
           bits_count(combat_targets_among(&child, defender, suspects)) + 1;
}

static inline bool meets_enemy_line(const Survey *survey, Square square) {
    bool meets = false;
    for (int index = 0; index < survey->enemy->relay_count + survey->enemy->arsenal_count; index++)
        meets |= source_reaches(&survey->position->sources[index][side_other(survey->side)],
                                square_row(square), square_column(square), 1);
    return meets;
}

/* Whether a unit can leave without any change to who is online, or to what its friends can do but
 * take its square. Unless late relays radiate, even a new link can put a unit offline. */
static inline bool leaves_quietly(const Survey *survey, int unit, Square from, UnitSet ready) {
    const Position *position = survey->position;
    const Army *army = survey->army;
    if (!rules_have(position->rules, RULE_LATE_RELAYS_RADIATE) ||
        surveyed(survey, ready, army->online) != ready ||
        (bits_have(army->relays, unit) && (army->alive & ~army->online & ~bit(unit))))
        return false;
    return network_online_without(position, survey->side, unit) == (army->online & ~bit(unit)) &&
           !(survey->engaged && meets_enemy_line(survey, from));
}

/* The same for its arrival, and that no combat can have another result. */
static inline bool arrives_quietly(const Survey *survey, int unit, Square to, UnitSet touched) {
    const Army *army = survey->army;
    UnitSet offline = army->alive & ~army->online & ~bit(unit);
    if (offline && (army_within(army, square_row(to), square_column(to), 1) & offline))
        return false;
    if (!survey->engaged)
        return !touched;
    return !(suspects_after(survey, unit, to) & touched) && !meets_enemy_line(survey, to);
}

static inline uint64_t count_for_unit(const Survey *survey, int unit) {
    const Position *position = survey->position;
    Square from = army_square(survey->army, unit);
    UnitSet ready = army_active(survey->army) & survey->waiting & ~bit(unit);
    bool quiet = leaves_quietly(survey, unit, from, ready);
    int usual = moves_after_leaving(survey, ready, from) + bits_count(survey->targets) + 1;
    UnitSet left = enemies_around(survey, from);
    Window destinations = movement_destinations(position, survey->side, unit);
    Window raids = destinations & movement_arsenals(position, side_other(survey->side), from);

    uint64_t total = 0;
    FOR_EACH_BIT (cell, raids)
        total += count_by_playing(position, action_move(from, window_square(from, cell)));
    FOR_EACH_BIT (cell, destinations & ~raids) {
        Square to = window_square(from, cell);
        UnitSet touched = left | enemies_around(survey, to);
        if (quiet && arrives_quietly(survey, unit, to, touched))
            total += usual - bits_count(survey->reachers[to] & ready);
        else
            total += count_after_move(survey, unit, from, to, touched);
    }
    return total;
}

static uint64_t count_plainly(const Position *position) {
    ActionList list;
    movement_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++)
        total += count_by_playing(position, list.actions[index]);
    return total;
}

uint64_t replies_count(const Position *position) {
    const TurnState *turn = &position->turn;
    if (outcome_is_over(position->outcome) || turn->battle || turn->attack_spent ||
        turn->must_retreat != NO_SQUARE)
        return count_plainly(position);
    Survey survey;
    survey_position(&survey, position);
    uint64_t total = count_by_playing(position, action_plain(ACTION_PASS));
    FOR_EACH_BIT (target, survey.targets)
        total += count_by_playing(position, action_attack(army_square(survey.enemy, target)));
    FOR_EACH_BIT (unit, movement_ready(position))
        total += count_for_unit(&survey, unit);
    return total;
}
