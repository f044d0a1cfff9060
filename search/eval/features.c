#include "search/eval/features.h"

#include "src/game/army.h"
#include "src/game/bearing.h"

LANES_INLINE void put(ArmyFeatures *features, Trait trait, Lanes values) {
    lanes_store(features->traits[trait], lanes_min_unsigned(values, lanes_splat(TRAIT_SIZE - 1)));
}

LANES_INLINE Lanes value_for(UnitSet units, int value) {
    return lanes_and(lanes_from_bits(units), lanes_splat(value));
}

/* How far the offsets lie outside the span from 0 to `end`. */
LANES_INLINE Lanes outside(Lanes offsets, int end) {
    Lanes nearest =
        lanes_min(lanes_max(offsets, lanes_splat(int_min(end, 0))), lanes_splat(int_max(end, 0)));
    return lanes_abs(lanes_subtract(offsets, nearest));
}

/* Lowers each unit's range to its distance from a line of the given length. */
LANES_INLINE Lanes range_to_line(Lanes range, Offsets offsets, int direction, int length) {
    int rows = direction_rows(direction);
    int columns = direction_columns(direction);
    Lanes steps =
        lanes_max(outside(offsets.rows, rows * length), outside(offsets.columns, columns * length));
    if (rows && columns) {
        Lanes across = rows == columns ? lanes_subtract(offsets.rows, offsets.columns)
                                       : lanes_add(offsets.rows, offsets.columns);
        steps = lanes_max(steps, lanes_shift_down(lanes_add(lanes_abs(across), lanes_splat(1)), 1));
    }
    return lanes_min_unsigned(range, steps);
}

/* To the stretches between the enemy's sources and the first unit on each of their lines. */
static inline Lanes range_to_enemy_lines(const ArmyEval *eval) {
    const Army *enemy = eval->enemy;
    uint64_t sources = enemy->radiating | (((uint64_t)1 << enemy->arsenal_count) - 1)
                                              << enemy->relay_count;
    Lanes range = lanes_splat(TRAIT_SIZE);
    for (; sources; sources &= sources - 1) {
        const Source *source =
            &eval->position->sources[__builtin_ctzll(sources)][side_other(eval->side)];
        UnitSet near = army_within(enemy, source->row, source->column, 1);
        uint8_t lengths[DIRECTIONS];
        uint32_t directions = 0;
        memset(lengths, OFF_THE_LINES, sizeof lengths);
        FOR_EACH_BIT (unit, source->lights & ~near) {
            Bearing bearing =
                bearing_of(enemy->row[unit] - source->row, enemy->column[unit] - source->column);
            lengths[bearing.direction] =
                (uint8_t)int_min(lengths[bearing.direction], bearing.distance);
            directions |= bit(bearing.direction);
        }
        Offsets offsets = army_offsets(eval->army, source->row, source->column);
        FOR_EACH_BIT (direction, directions)
            range = range_to_line(range, offsets, direction, lengths[direction] - 1);
    }
    return range;
}

static inline void portray_sites(const UnitTerrain *terrain, ArmyFeatures *features) {
    /* Five grades of being hemmed in, for each step of cover. */
    static const uint8_t grounds[LOOKUP_SIZE] = {0, 0, 5, 5, 10};
    put(features, TRAIT_GROUND,
        lanes_add(lanes_lookup(grounds, lanes_load(terrain->cover)),
                  lanes_shift_down(lanes_load(terrain->ways_out), 1)));
    put(features, TRAIT_SUPPLY, lanes_load(terrain->to_supply));
    put(features, TRAIT_HOME, lanes_shift_down(lanes_load(terrain->to_home), 1));
    put(features, TRAIT_GOAL, lanes_shift_down(lanes_load(terrain->to_goal), 1));
}

static inline void portray_pressure(const Threats *threats, ArmyFeatures *features) {
    Lanes safe = lanes_is_zero(threats->attack);
    Lanes margin = lanes_subtract(threats->attack, threats->defense);
    Lanes cut_margin = lanes_subtract(threats->attack, threats->secure_defense);
    put(features, TRAIT_ATTACK, lanes_shift_down(threats->attack, 2));
    put(features, TRAIT_MOVES, threats->moves);
    put(features, TRAIT_DEFENSE, lanes_shift_down(threats->defense, 2));
    put(features, TRAIT_MARGIN, lanes_without(steps_from(margin, -11, 0), safe));
    put(features, TRAIT_CUT_MARGIN, lanes_without(steps_from(cut_margin, -18, 1), safe));
    put(features, TRAIT_ODDS,
        steps_from(lanes_subtract(threats->looming, threats->defense), -32, 2));
    put(features, TRAIT_RANGE, threats->nearest);
}

static inline Lanes link_of(const ArmyEval *eval) {
    enum { GRADES = CUT_GRADES + 2 };
    UnitSet online = eval->army->online;
    Lanes link = value_for(online, 1);
    for (int grade = 0; grade < CUT_GRADES; grade++)
        link = lanes_add(link, value_for(online & ~eval->supply.exposed[grade], 1));
    return lanes_add(link,
                     lanes_add(value_for(eval->lit, GRADES), value_for(eval->lit_twice, GRADES)));
}

void features_extract(const ArmyEval *eval, ArmyFeatures *features) {
    const Army *army = eval->army;
    Square retreating = eval->position->turn.must_retreat;
    Lanes kind = lanes_load(army->kind);
    features->alive = army->alive;
    lanes_store(features->row, lanes_load(army->row));
    lanes_store(features->column, lanes_load(army->column));
    lanes_store(features->look, lanes_max(lanes_min(kind, lanes_splat(LOOK_RELAY)),
                                          value_for(~army_active(army), LOOK_OFFLINE)));
    put(features, TRAIT_KIND,
        lanes_add(kind,
                  value_for(retreating == NO_SQUARE ? 0 : army_at(army, retreating), UNIT_KINDS)));
    put(features, TRAIT_LINK, link_of(eval));
    put(features, TRAIT_LINE_RANGE, range_to_enemy_lines(eval));
    put(features, TRAIT_SPREAD, eval->spread);
    portray_sites(&eval->terrain_cache[eval->side], features);
    portray_pressure(&eval->threats, features);
}
