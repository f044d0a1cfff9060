#include "src/perft/survey.h"

#include "src/game/army.h"
#include "src/game/bearing.h"
#include "src/game/combat.h"
#include "src/game/movegen.h"

static void survey_moves(Survey *survey) {
    const Position *position = survey->position;
    const Army *army = survey->army;
    memset(survey->moves, 0, sizeof survey->moves);
    memset(survey->reachers, 0, sizeof survey->reachers);
    FOR_EACH_BIT (unit, survey->regular) {
        Square from = army_square(army, unit);
        Window passable = position->map->passable[from];
        Window reach = passable & WINDOW_NEIGHBOURS;
        Window taken = bitboard_neighbours(&position->units, from);
        if (bits_have(army->swift, unit)) {
            taken = bitboard_window(&position->units, from);
            Window enemies =
                bitboard_neighbours(&position->occupied[side_other(survey->side)], from);
            reach |= passable & movegen_rides(position->rules, reach & ~enemies);
        }
        survey->moves[unit] = (uint8_t)bits_count(reach & ~taken);
        FOR_EACH_BIT (cell, reach)
            survey->reachers[window_square(from, cell)] |= bit(unit);
    }
}

/* Adds the squares between a square and a unit that is in line with it. */
static inline void add_between(Bitboard *squares, Square square, const Army *army, int unit) {
    Bearing line = bearing_of(army->row[unit] - square_row(square),
                              army->column[unit] - square_column(square));
    for (int distance = 1; distance < line.distance; distance++)
        bitboard_add(squares, (Square)(square + distance * direction_step(line.direction)));
}

static void survey_lifelines(Survey *survey) {
    const Army *enemy = survey->enemy;
    for (int index = 0; index < enemy->relay_count + enemy->arsenal_count; index++) {
        const Source *source = &survey->position->sources[index][side_other(survey->side)];
        if (index < enemy->relay_count && !bits_have(enemy->radiating, index))
            continue;
        FOR_EACH_BIT (unit, source->lights)
            add_between(&survey->lifelines, source->square, enemy, unit);
    }
}

static void survey_combats(Survey *survey, UnitSet reachable) {
    const Army *enemy = survey->enemy;
    combat_reserves(survey->position, side_other(survey->side), survey->reserves);
    memcpy(survey->present_reserves, survey->reserves, MAX_UNITS);
    Lanes strongest = lanes_splat(unit_type(CAVALRY)->attack + CHARGE_BONUS);
    survey->weak =
        reachable & lanes_to_bits(lanes_greater(strongest, lanes_load(survey->reserves)));
    FOR_EACH_BIT (unit, survey->weak) {
        Square square = army_square(enemy, unit);
        Combat combat;
        combat_assess(survey->position, square, &combat);
        int margin = combat.attack - combat.defense;
        survey->present_reserves[unit] = (int8_t)-int_max(int_min(margin, INT8_MAX), -INT8_MAX);
        survey->targets |= (UnitSet)(margin >= RETREAT_MARGIN) << unit;
        FOR_EACH_BIT (friend, ~lanes_to_bits(lanes_is_zero(lanes_load(combat.defense_share))))
            add_between(&survey->screens, square, enemy, friend);
    }
}

/* Returns the enemies that the front could reach. */
static UnitSet survey_front(Survey *survey) {
    const Army *army = survey->army;
    UnitSet reachable = 0;
    survey->front = 0;
    survey->engaged = false;
    FOR_EACH_BIT (unit, army->alive) {
        UnitKind kind = army->kind[unit];
        Offsets offsets = army_offsets(survey->enemy, army->row[unit], army->column[unit]);
        UnitSet near = lanes_to_bits(
            offsets_within(offsets, survey_combat_range(kind) + unit_type(kind)->speed));
        if (!near)
            continue;
        reachable |= near;
        survey->front |= bit(unit);
        survey->engaged |= ~lanes_to_bits(lanes_is_zero(offsets_most_fire(offsets, kind))) != 0;
    }
    return reachable;
}

void survey_position(Survey *survey, const Position *position) {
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
    survey->direct = connection_begin(position, side, army->alive);
    survey->targets = survey->weak = 0;
    UnitSet reachable = survey_front(survey);
    if (!reachable)
        return;
    survey->lifelines = survey->screens = (Bitboard){{0}};
    survey_lifelines(survey);
    survey_combats(survey, reachable);
    position_copy(&survey->scratch, position);
}
