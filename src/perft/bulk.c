/* A move changes little of what can follow it. So the position is surveyed once, and the actions
 * after each move are counted by correcting the survey for the square left and the square taken. */
#include "src/perft/bulk.h"

#include "src/game/combat.h"
#include "src/game/lines.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/game/network.h"
#include "src/perft/survey.h"

static uint64_t count_by_playing(const Position *position, Action action) {
    Position child;
    position_copy(&child, position);
    make_action(&child, action);
    return (uint64_t)movegen_count_actions(&child);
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

/* The enemies whose combats a unit has a part in from a square, by its fire or by blocking their
 * support, which comes from a cannon's range at most. */
LANES_INLINE UnitSet enemies_around(const Survey *survey, int unit, Square square) {
    UnitKind kind = survey->army->kind[unit];
    int distance = kind == CAVALRY ? CHARGE_DEPTH
                                   : int_max(unit_type(kind)->range, unit_type(CANNON)->range - 1);
    return army_in_line(survey->enemy, square_row(square), square_column(square), distance);
}

/* Of the enemies around a square, those that might fail to hold once the unit is there, provided
 * that no enemy goes offline and no friend comes online. */
LANES_INLINE UnitSet suspects_around(const Survey *survey, int unit, Square to) {
    const Army *army = survey->army;
    int row = square_row(to);
    int column = square_column(to);
    Offsets offsets = army_offsets(survey->enemy, row, column);
    bool joins_riders = bits_have(army->cavalry, unit) &&
                        ((army_within(army, row, column, 1) & army->cavalry & ~bit(unit)) != 0);
    Lanes fire = offsets_most_fire(offsets, army->kind[unit]);
    /* Without a column, a rider reaches no further than its range. */
    fire =
        lanes_and(fire, offsets_within(offsets, joins_riders ? CHARGE_DEPTH
                                                             : unit_type(army->kind[unit])->range));
    bool adds_only_fire = !(joins_riders || bitboard_has(&survey->screens, to));
    Lanes reserves = lanes_load(adds_only_fire ? survey->present_reserves : survey->reserves);
    return lanes_to_bits(lanes_greater(fire, reserves)) & enemies_around(survey, unit, to);
}

/* Plays the move, for the networks' sake, and takes from the survey whatever still holds. */
static int count_after_move(const Survey *survey, int unit, Square from, Square to) {
    Position child;
    position_copy(&child, survey->position);
    make_move(&child, unit, to);
    const Army *army = &child.armies[survey->side];
    Side defender = side_other(survey->side);

    UnitSet ready = army_active(army) & survey->waiting & ~bit(unit);
    UnitSet known = surveyed(survey, ready, army->online);
    int count = moves_after_leaving(survey, known, from) - bits_count(survey->reachers[to] & known);
    FOR_EACH_BIT (other, ready & ~known)
        count += bits_count(movegen_destinations(&child, survey->side, other));

    UnitSet switched = (army->online ^ survey->army->online) & ~bit(unit);
    if (child.armies[defender].online != survey->enemy->online || (switched & army->online))
        return count + bits_count(combat_targets(&child, defender)) + 1;
    /* Friends that left or went offline can only have weakened an attack. */
    UnitSet weakened =
        switched ? survey->targets : survey->targets & enemies_around(survey, unit, from);
    UnitSet suspects = weakened | suspects_around(survey, unit, to);
    return count + bits_count(survey->targets & ~suspects) +
           bits_count(combat_targets_among(&child, defender, suspects)) + 1;
}

/* Whether the enemy's network could gain by a unit's leaving a square. */
static inline bool frees_enemy_line(const Survey *survey, Square square) {
    const Army *enemy = survey->enemy;
    bool frees = false;
    for (int index = 0; index < enemy->relay_count + enemy->arsenal_count; index++)
        frees |= source_reaches(&survey->position->sources[index][side_other(survey->side)],
                                square_row(square), square_column(square), 1);
    return frees && enemy->online != enemy->alive;
}

/* Whether a unit can leave without any change to which friends are online, or to what they can do
 * but take its square. Unless late relays radiate, even a new link can put a unit offline. */
static inline bool leaves_quietly(const Survey *survey, int unit, UnitSet ready) {
    const Position *position = survey->position;
    const Army *army = survey->army;
    return rules_have(position->rules, RULE_LATE_RELAYS_RADIATE) &&
           surveyed(survey, ready, army->online) == ready &&
           !(bits_have(army->relays, unit) && (army->alive & ~army->online & ~bit(unit))) &&
           network_online_without(position, survey->side, unit) == (army->online & ~bit(unit));
}

static inline void place(Army *army, int unit, int row, int column) {
    lanes_put(army->row, unit, row);
    lanes_put(army->column, unit, column);
}

/* The targets among the suspects once the unit, which is off the scratch board, is on a square. */
static inline UnitSet targets_on_arrival(Survey *survey, int unit, Square to, UnitSet suspects) {
    Army *army = &survey->scratch.armies[survey->side];
    bool online =
        !bits_have(army->relays, unit) && (!rules_have(survey->scratch.rules, RULE_NETWORKS) ||
                                           network_covers(&survey->scratch, survey->side, to));
    army->online = (army->online & ~bit(unit)) | (UnitSet)online << unit;
    place(army, unit, square_row(to), square_column(to));
    UnitSet targets = combat_targets_among(&survey->scratch, side_other(survey->side), suspects);
    place(army, unit, NOWHERE, NOWHERE);
    return targets;
}

/* For a unit that leaves quietly. Its moves need no playing unless they could alter a network. */
static inline uint64_t count_quietly(Survey *survey, int unit, UnitSet ready, Window destinations) {
    const Army *army = survey->army;
    Army *scratch = &survey->scratch.armies[survey->side];
    Square from = army_square(army, unit);
    UnitSet offline = army->alive & ~army->online & ~bit(unit);
    bool frees = frees_enemy_line(survey, from);
    int moves = moves_after_leaving(survey, ready, from);

    place(scratch, unit, NOWHERE, NOWHERE);
    UnitSet left = enemies_around(survey, unit, from) & survey->targets;
    UnitSet targets = (survey->targets & ~left) |
                      combat_targets_among(&survey->scratch, side_other(survey->side), left);
    uint64_t total = 0;
    FOR_EACH_BIT (cell, destinations) {
        Square to = window_square(from, cell);
        UnitSet around = enemies_around(survey, unit, to);
        bool joins = offline && (army_within(army, square_row(to), square_column(to), 1) & offline);
        if (joins ||
            ((survey->engaged || around) && (frees || bitboard_has(&survey->lifelines, to)))) {
            total += count_after_move(survey, unit, from, to);
            continue;
        }
        UnitSet suspects = around ? suspects_around(survey, unit, to) : 0;
        UnitSet found = suspects ? targets_on_arrival(survey, unit, to, suspects) : 0;
        total += moves - bits_count(survey->reachers[to] & ready) +
                 bits_count((targets & ~suspects) | found) + 1;
    }
    place(scratch, unit, army->row[unit], army->column[unit]);
    scratch->online = army->online;
    return total;
}

static inline uint64_t count_for_unit(Survey *survey, int unit) {
    const Position *position = survey->position;
    Square from = army_square(survey->army, unit);
    Window destinations = movegen_destinations(position, survey->side, unit);
    Window raids = destinations & movegen_arsenals(position, side_other(survey->side), from);
    uint64_t total = 0;
    FOR_EACH_BIT (cell, raids)
        total += count_by_playing(position, action_move(from, window_square(from, cell)));

    UnitSet ready = army_active(survey->army) & survey->waiting & ~bit(unit);
    if (leaves_quietly(survey, unit, ready))
        return total + count_quietly(survey, unit, ready, destinations & ~raids);
    FOR_EACH_BIT (cell, destinations & ~raids)
        total += count_after_move(survey, unit, from, window_square(from, cell));
    return total;
}

static uint64_t count_plainly(const Position *position) {
    ActionList list;
    movegen_list_actions(position, &list);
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
    FOR_EACH_BIT (unit, movegen_ready(position))
        total += count_for_unit(&survey, unit);
    return total;
}
