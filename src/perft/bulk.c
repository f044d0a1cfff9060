/* A move changes little of what can follow it. So the position is surveyed once, and the actions
 * after each move are counted by correcting the survey for the square left and the square taken. */
#include "src/perft/bulk.h"

#include "src/game/combat.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/perft/survey.h"

static int count_by_playing(const Position *position, Action action) {
    Position child;
    position_copy(&child, position);
    make_action(&child, action);
    return movegen_count_actions(&child);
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

/* The enemies whose combats a unit has a part in from a square. */
LANES_INLINE UnitSet enemies_around(const Survey *survey, int unit, Square square) {
    Offsets offsets = army_offsets_from(survey->enemy, coordinates_of(square));
    int range = survey_combat_range(survey->army->kind[unit]);
    return lanes_to_bits(lanes_and(offsets_in_line(offsets), offsets_within(offsets, range)));
}

/* The enemies, besides the known targets, that might fail to hold once the unit is on a square,
 * provided that no enemy goes offline and no friend comes online. */
LANES_INLINE UnitSet suspects_around(const Survey *survey, int unit, Square to, UnitSet targets) {
    UnitSet around = bits_have(survey->front, unit) ? enemies_around(survey, unit, to) : 0;
    if (!(around & survey->weak & ~targets))
        return 0;
    const Army *army = survey->army;
    const Coordinates *at = coordinates_of(to);
    Offsets offsets = army_offsets_from(survey->enemy, at);
    UnitSet beside = lanes_to_bits(offsets_within(army_offsets_from(army, at), 1));
    bool joins_riders = bits_have(army->cavalry, unit) && (beside & army->cavalry & ~bit(unit));
    /* Without a column, a rider reaches no further than its range. */
    int range = joins_riders ? CHARGE_DEPTH : unit_type(army->kind[unit])->range;
    Lanes fire =
        lanes_and(offsets_most_fire(offsets, army->kind[unit]), offsets_within(offsets, range));
    bool adds_only_fire = !(joins_riders || bitboard_has(&survey->screens, to));
    Lanes reserves = lanes_load(adds_only_fire ? survey->present_reserves : survey->reserves);
    return lanes_to_bits(lanes_greater(fire, reserves)) & around & ~targets;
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

    if (!survey->engaged && !bits_have(survey->front, unit))
        return count + 1;
    UnitSet switched = (army->online ^ survey->army->online) & ~bit(unit);
    if (child.armies[defender].online != survey->enemy->online || (switched & army->online))
        return count + bits_count(combat_targets(&child, defender)) + 1;
    /* Friends that left or went offline can only have weakened an attack. */
    UnitSet sure =
        switched || !survey->targets ? 0 : survey->targets & ~enemies_around(survey, unit, from);
    UnitSet suspects = (survey->targets & ~sure) | suspects_around(survey, unit, to, sure);
    return count + bits_count(sure) + bits_count(combat_targets_among(&child, defender, suspects)) +
           1;
}

/* Whether the enemy's network could gain by a unit's leaving a square. */
static inline bool frees_enemy_line(const Survey *survey, Square square) {
    const Army *enemy = survey->enemy;
    const Position *position = survey->position;
    Quad stopped =
        segments_stop_at(&position->segments[side_other(survey->side)], coordinates_of(square));
    return enemy->online != enemy->alive &&
           (quad_join(stopped) || position->source_slots > USUAL_SOURCES);
}

/* The friends' network once a unit has left the board. */
static inline Connection connection_without(const Survey *survey, int unit) {
    const Army *army = survey->army;
    UnitSet others = army->alive & ~bit(unit);
    Connection found = {survey->direct.online & others, survey->direct.radiating};
    UnitSet dependents = army->touching[unit] & army->online;
    if (bits_have(army->relays, unit)) {
        found = connection_begin(survey->position, survey->side, others);
        dependents = army->online & others;
    }
    connection_spread(&found, survey->position, survey->side, others, dependents);
    return dependents & ~found.online
               ? found
               : (Connection){army->online & others, army->radiating & others};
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

/* The attacks after each of a unit's quiet moves, summed. `rest` is the network without it. */
static inline int count_attacks(Survey *survey, int unit, Square from, Window destinations,
                                Connection rest) {
    const Army *army = survey->army;
    UnitSet left = army->online & ~rest.online & ~bit(unit) ? survey->targets : 0;
    if (!bits_have(survey->front, unit) && !left)
        return bits_count(survey->targets) * bits_count(destinations);
    Army *scratch = &survey->scratch.armies[survey->side];
    place(scratch, unit, NOWHERE, NOWHERE);
    scratch->online = rest.online;
    scratch->radiating = rest.radiating;
    left |= enemies_around(survey, unit, from) & survey->targets;
    UnitSet targets = (survey->targets & ~left) |
                      combat_targets_among(&survey->scratch, side_other(survey->side), left);
    int total = bits_count(targets) * bits_count(destinations);
    FOR_EACH_BIT (cell, destinations) {
        Square to = window_square(from, cell);
        UnitSet suspects = suspects_around(survey, unit, to, targets);
        if (suspects)
            total += bits_count(targets_on_arrival(survey, unit, to, suspects));
    }
    place(scratch, unit, army->row[unit], army->column[unit]);
    return total;
}

/* The destinations at which a unit could alter the enemy's network in a way that counts, or bring
 * friends online that are offline without it. Its other moves are quiet. */
static inline Window unquiet_cells(const Survey *survey, int unit, Square from, Window destinations,
                                   Connection rest) {
    const Army *army = survey->army;
    Window cells = 0;
    if (survey->engaged || bits_have(survey->front, unit))
        cells = frees_enemy_line(survey, from) ? destinations
                                               : bitboard_window(&survey->lifelines, from);
    UnitSet others = army->alive & ~bit(unit);
    UnitSet offline = others & ~rest.online;
    /* Lighting a relay that is online by contact alone can bring others online too. */
    if (offline)
        offline |= others & army->relays & ~rest.radiating;
    int reach = bits_have(army->relays, unit) ? COLUMNS : 1;
    if (offline && (offline & army_within(army, army->row[unit], army->column[unit], reach + 2)))
        FOR_EACH_BIT (cell, destinations) {
            Offsets offsets = army_offsets_from(army, coordinates_of(window_square(from, cell)));
            Lanes linked = lanes_and(offsets_in_line(offsets), offsets_within(offsets, reach));
            cells |= (Window)((lanes_to_bits(linked) & offline) != 0) << cell;
        }
    return cells & destinations;
}

static inline int count_for_unit(Survey *survey, int unit) {
    const Position *position = survey->position;
    Square from = army_square(survey->army, unit);
    Window destinations = movegen_destinations(position, survey->side, unit);
    int total = 0;
    if (destinations & bitboard_window(&position->map->arsenals, from)) {
        Window raids = destinations & movegen_arsenals(position, side_other(survey->side), from);
        destinations &= ~raids;
        FOR_EACH_BIT (cell, raids)
            total += count_by_playing(position, action_move(from, window_square(from, cell)));
    }
    /* After the last move, and far from any combat, there is only the pass. */
    if (!(survey->waiting & ~bit(unit)) && !survey->engaged && !bits_have(survey->front, unit))
        return total + bits_count(destinations);

    Connection rest = connection_without(survey, unit);
    UnitSet ready = (rest.online | survey->army->relays) & survey->waiting & ~bit(unit);
    /* Unless late relays radiate, even a new link can put a unit offline. */
    bool predictable = rules_have(position->rules, RULE_LATE_RELAYS_RADIATE) &&
                       surveyed(survey, ready, rest.online) == ready;
    Window played =
        predictable ? unquiet_cells(survey, unit, from, destinations, rest) : destinations;
    FOR_EACH_BIT (cell, played)
        total += count_after_move(survey, unit, from, window_square(from, cell));
    destinations &= ~played;
    if (!destinations)
        return total;
    total += (moves_after_leaving(survey, ready, from) + 1) * bits_count(destinations);
    FOR_EACH_BIT (cell, destinations)
        total -= bits_count(survey->reachers[window_square(from, cell)] & ready);
    return total + count_attacks(survey, unit, from, destinations, rest);
}

static uint64_t count_plainly(const Position *position) {
    ActionList list;
    movegen_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++)
        total += count_by_playing(position, list.actions[index]);
    return total;
}

uint64_t bulk_count(const Position *position) {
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
