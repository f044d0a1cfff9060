#include "search/core/evaluate.h"

#include "search/core/appraisal.h"
#include "search/core/infer.h"
#include "search/core/portray.h"
#include "search/core/solver.h"
#include "search/core/tread.h"
#include "search/score.h"
#include "src/game/core/army.h"
#include "src/game/core/combat.h"

enum {
    WIDE_MARGIN = 6,
    SHAKY_MARGIN = -3, /* with a lower estimate, there is seldom a kill */
    NEAR_THE_ENEMY = 7,
    ATTACK_PER_MOVE = 4
};

/* Two small counts as one index. */
static inline int pair_index(int minor, int major) {
    return int_min(minor, 3) + 4 * int_min(major, 3);
}

LANES_INLINE void appraise_material(Appraisal *appraisal) {
    const Army *army = appraisal->army;
    const Position *position = appraisal->position;
    Tally *tally = &appraisal->tally;
    bool owes = position->turn.must_retreat != NO_SQUARE && position->turn.side == appraisal->side;
    tally_add(tally, TERM_TEMPO, owes);
    FOR_EACH_BIT (unit, army->alive)
        tally_add(tally, TERM_MATERIAL, army->kind[unit]);
    Lanes cover = lanes_load(appraisal->footings[appraisal->side].cover);
    FOR_EACH_BIT (unit, army->alive & at_least(cover, 1)) {
        bool in_pass = position->map->terrain[army_square(army, unit)] == TERRAIN_PASS;
        tally_add(tally, TERM_COVER, army->kind[unit] + UNIT_KINDS * in_pass);
    }
    tally_add(tally, TERM_FIGHTERS, bits_count(appraisal->fighters));
}

/* How many steps a unit is from a source's lines, were nothing in their way. */
static inline int steps_to_lines(const Source *source, const Army *army, int unit) {
    int rows = abs(army->row[unit] - source->row);
    int columns = abs(army->column[unit] - source->column);
    return int_min(int_min(rows, columns), (abs(rows - columns) + 1) / 2);
}

static int steps_to_rescue(const Appraisal *appraisal, int unit) {
    const Army *army = appraisal->army;
    Square square = army_square(army, unit);
    int steps = appraisal->atlas->sites[appraisal->side][square].to_supply + 4;
    FOR_EACH_BIT (friend, army->online)
        steps = int_min(steps, appraisal->atlas->walk[square][army_square(army, friend)]);
    FOR_EACH_BIT (relay, army->radiating)
        steps = int_min(
            steps,
            steps_to_lines(&appraisal->position->sources[relay][appraisal->side], army, unit) + 1);
    return steps;
}

LANES_INLINE void appraise_network(Appraisal *appraisal) {
    const Army *army = appraisal->army;
    const Position *position = appraisal->position;
    Tally *tally = &appraisal->tally;
    UnitSet lit = 0;
    int lighting = 0;
    for (int index = 0; index < army->arsenal_count; index++) {
        UnitSet lights = position_arsenal(position, appraisal->side, index)->lights;
        appraisal->lit_twice |= lit & lights;
        lit |= lights;
        lighting += (lights & appraisal->fighters) != 0;
    }
    FOR_EACH_BIT (relay, appraisal->relays)
        tally_add(
            tally, TERM_RELAY_ASTRAY,
            bits_have(lit, relay) ? 0 : 1 + appraisal->footings[appraisal->side].to_supply[relay]);
    FOR_EACH_BIT (relay, army->radiating) {
        UnitSet lights = position->sources[relay][appraisal->side].lights;
        appraisal->lit_twice |= lit & lights;
        lit |= lights;
        lighting += (lights & appraisal->fighters) != 0;
    }
    appraisal->lit = lit;
    tally_add(tally, TERM_HEADQUARTERS,
              pair_index(bits_count(appraisal->relays), army->arsenal_count));
    tally_add(tally, TERM_LINKS, pair_index(bits_count(army->radiating), lighting));
    tally_add(tally, TERM_LIT, bits_count(lit & appraisal->fighters));
    tally_add(tally, TERM_OFFLINE, bits_count(appraisal->fighters & ~army->online));
    FOR_EACH_BIT (unit, appraisal->fighters & ~army->online)
        tally_add(tally, TERM_STRANDED, steps_to_rescue(appraisal, unit));

    const UnitSet *exposed = appraisal->supply.exposed;
    tally_add(tally, TERM_ONE_CUT, bits_count(exposed[0]));
    tally_add(tally, TERM_TWO_CUTS, bits_count(exposed[1] & ~exposed[0]));
    tally_add(tally, TERM_MORE_CUTS, bits_count(exposed[2] & ~exposed[1]));
    appraisal->danger.mortal |= bits_count(appraisal->relays) <= 1 &&
                                bits_count(appraisal->supply.secure & appraisal->fighters) <= 1;
}

/* The attacks that begin by cutting lines, with the moves that the cuts leave. */
LANES_INLINE void appraise_cut_threats(Appraisal *appraisal) {
    const Pressure *pressure = &appraisal->pressure;
    const UnitSet *exposed = appraisal->supply.exposed;
    Lanes spare = lanes_subtract(
        lanes_subtract(lanes_splat(MOVES_PER_TURN - CUT_GRADES), lanes_from_bits(exposed[0])),
        lanes_from_bits(exposed[1]));
    Lanes lacking = lanes_max(lanes_subtract(pressure->moves, spare), lanes_splat(0));
    Lanes margin = lanes_subtract(pressure->attack, pressure->secure_defense);
    for (int times = 0; times < ATTACK_PER_MOVE; times++)
        margin = lanes_subtract(margin, lacking);

    UnitSet attacked = exposed[CUT_GRADES - 1] & at_least(pressure->attack, 1);
    UnitSet lost = attacked & at_least(margin, RETREAT_MARGIN);
    tally_units(&appraisal->tally, TERM_CUT_MARGIN, steps_from(margin, -11, 1), attacked);
    if (lost)
        tally_add(&appraisal->tally, TERM_CUT_THREAT,
                  pair_index(bits_count(lost), !(lost & exposed[0]) + !(lost & exposed[1])));
    appraisal->danger.doomed |= lost & exposed[1];
    appraisal->danger.shaky |= attacked & at_least(margin, SHAKY_MARGIN);
    if (appraisal->supply.secure & appraisal->fighters) {
        Lanes unsupported = lanes_subtract(pressure->attack, pressure->secure_defense);
        appraisal->danger.shaky |= appraisal->supply.secure & at_least(unsupported, CAPTURE_MARGIN);
    }
}

LANES_INLINE void appraise_threats(Appraisal *appraisal) {
    const Army *army = appraisal->army;
    const Pressure *pressure = &appraisal->pressure;
    Tally *tally = &appraisal->tally;
    Lanes margin = lanes_subtract(pressure->attack, pressure->defense);
    UnitSet attacked = army->alive & at_least(pressure->attack, 1);
    UnitSet pushed = attacked & at_least(margin, RETREAT_MARGIN);
    UnitSet lost = pushed & (at_least(margin, CAPTURE_MARGIN) | ~army_active(army));
    Lanes steps = steps_from(margin, -20, 1);
    tally_units(tally, TERM_MARGIN, steps, attacked & appraisal->fighters);
    tally_units(tally, TERM_RELAY_MARGIN, steps, attacked & appraisal->relays);
    tally_add(tally, TERM_THREATS, pair_index(bits_count(lost), bits_count(pushed & ~lost)));
    if (lost) {
        int best = solver_best_prize(army, lost);
        tally_add(tally, TERM_THREAT,
                  army->kind[best] + UNIT_KINDS * bits_have(at_least(margin, WIDE_MARGIN), best));
    }
    appraisal->danger.doomed |= lost;
    appraisal->danger.shaky |= attacked & at_least(margin, SHAKY_MARGIN);
    if (appraisal->supply.exposed[CUT_GRADES - 1])
        appraise_cut_threats(appraisal);

    Lanes odds = steps_from(lanes_subtract(pressure->looming, pressure->defense), -28, 2);
    UnitSet overshadowed = at_least(pressure->looming, 1);
    tally_units(tally, TERM_ODDS, odds, overshadowed & appraisal->fighters);
    tally_units(tally, TERM_RELAY_ODDS, odds, overshadowed & appraisal->relays);
    tally_units(tally, TERM_DEFENSE, lanes_shift_down(pressure->defense, 2),
                appraisal->fighters & ~at_least(pressure->nearest, NEAR_THE_ENEMY + 1));
}

LANES_INLINE Lanes count_directions(Lanes directions) {
    static const uint8_t counts[LOOKUP_SIZE] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return lanes_add(lanes_lookup(counts, lanes_and(directions, lanes_splat(LOOKUP_SIZE - 1))),
                     lanes_lookup(counts, lanes_shift_down(directions, 4)));
}

LANES_INLINE void appraise_formation(Appraisal *appraisal) {
    const Army *army = appraisal->army;
    const Pressure *pressure = &appraisal->pressure;
    Tally *tally = &appraisal->tally;
    UnitSet fighters = appraisal->fighters;
    Lanes contacts = lanes_min(count_directions(pressure->neighbours), lanes_splat(DIRECTIONS - 1));
    tally_units(
        tally, TERM_CONTACTS,
        lanes_add(contacts, lanes_and(lanes_from_bits(army->relays), lanes_splat(DIRECTIONS))),
        army->alive);

    UnitSet infantry = lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(INFANTRY)));
    tally_units(tally, TERM_INFANTRY_RANGE, pressure->nearest, fighters & infantry);
    tally_units(tally, TERM_CAVALRY_RANGE, pressure->nearest, fighters & army->cavalry);
    tally_units(tally, TERM_CANNON_RANGE, pressure->nearest, fighters & ~infantry & ~army->cavalry);
    tally_units(tally, TERM_RELAY_RANGE, pressure->nearest, appraisal->relays);
    appraisal->spread = lanes_splat(0);
    if (!fighters)
        return;
    int count = bits_count(fighters);
    Lanes counted = lanes_from_bits(fighters);
    Lanes spread = offsets_distance(army_offsets(
        army, (lanes_sum(lanes_and(lanes_load(army->row), counted)) + count / 2) / count,
        (lanes_sum(lanes_and(lanes_load(army->column), counted)) + count / 2) / count));
    appraisal->spread = spread;
    tally_units(tally, TERM_SLOW_SPREAD, spread, fighters & ~army->swift);
    tally_units(tally, TERM_SWIFT_SPREAD, spread, fighters & army->swift);
    tally_units(tally, TERM_RELAY_SPREAD, spread, appraisal->relays);
}

/* The fewest turns in which one of the units could finish its walk. */
LANES_INLINE int turns_to_walk(Lanes walks, const Army *army, UnitSet units) {
    Lanes turns = lanes_select(lanes_from_bits(army->swift),
                               lanes_shift_down(lanes_add(walks, lanes_splat(1)), 1), walks);
    return lanes_least(lanes_select(lanes_from_bits(units), turns, lanes_splat(UNREACHABLE)));
}

LANES_INLINE void appraise_arsenals(Appraisal *appraisal) {
    const Army *army = appraisal->army;
    const Army *enemy = appraisal->enemy;
    Side side = appraisal->side;
    UnitSet raiders = army_active(enemy) & enemy->troops;
    int furthest = 0;
    for (int index = 0; index < army->arsenal_count; index++) {
        Lanes raid_walks =
            lanes_load(appraisal->footings[side_other(side)].to_arsenal[side][index]);
        int raid = turns_to_walk(raid_walks, enemy, raiders);
        int guard = turns_to_walk(lanes_load(appraisal->footings[side].to_arsenal[side][index]),
                                  army, army->online & ~army->relays);
        tally_add(&appraisal->tally, army->arsenal_count == 1 ? TERM_LAST_RAID : TERM_RAID, raid);
        tally_add(&appraisal->tally, TERM_GUARD,
                  int_min(raid, TERM_SIZE) - int_min(guard, TERM_SIZE) + TERM_SIZE / 2);
        appraisal->danger.mortal |= raid <= 1;
        furthest = int_max(furthest, lanes_sum(lanes_and(raid_walks, lanes_from_bits(raiders))));
    }
    tally_add(&appraisal->tally, TERM_SIEGE,
              raiders ? furthest / (2 * bits_count(raiders)) : TERM_SIZE);
}

LANES_INLINE void appraise(const Evaluator *evaluator, const Position *position, Role role,
                           Trace *trace, Appraisal *appraisal) {
    const Weights *weights = evaluator->weights;
    Side side = role == ROLE_MOVER ? position->turn.side : side_other(position->turn.side);
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    appraisal->position = position;
    appraisal->atlas = evaluator->atlas;
    appraisal->footings = evaluator->footings.armies;
    appraisal->side = side;
    appraisal->army = army;
    appraisal->enemy = enemy;
    appraisal->fighters = army->alive & ~army->relays;
    appraisal->relays = army->alive & army->relays;
    appraisal->lit = appraisal->lit_twice = 0;
    appraisal->tally = (Tally){.weights = weights->value[role],
                               .inputs = weights->net.terms[role],
                               .counts = trace ? trace->count[role] : NULL};
    appraisal->danger = (Evaluation){.mortal = bits_count(army->alive & army->troops) == 1};
    supply_assess(position, side, army_active(enemy) & enemy->troops, &appraisal->supply);
    pressure_measure(position, side, &appraisal->footings[side], appraisal->supply.secure,
                     &appraisal->pressure);

    appraise_material(appraisal);
    appraise_threats(appraisal);
    appraise_formation(appraisal);
    if (rules_have(position->rules, RULE_NETWORKS)) {
        appraise_network(appraisal);
        appraise_arsenals(appraisal);
    }
}

LANES_INLINE Evaluation compare_armies(Evaluator *evaluator, const Position *position,
                                       Trace *trace) {
    Portrait portrait;
    Summary summary = {{0}};
    Evaluation evaluation;
    int terms = 0;
    tread(&evaluator->footings, evaluator->atlas, position);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        Appraisal appraisal;
        appraise(evaluator, position, role, trace, &appraisal);
        portray(&appraisal, &portrait.armies[role]);
        summary_add(&summary, &appraisal.tally.summary);
        terms += role == ROLE_MOVER ? appraisal.tally.sum : -appraisal.tally.sum;
        evaluation = appraisal.danger;
    }
    int correction = infer(&evaluator->weights->net, &portrait, position->turn.side, &summary,
                           &evaluator->surroundings);
    evaluation.calm =
        int_clamp(terms + correction, -SCORE_EVALUATION_LIMIT, SCORE_EVALUATION_LIMIT);
    if (trace) {
        trace->portrait = portrait;
        trace->correction = correction;
    }
    return evaluation;
}

Evaluation evaluate(Evaluator *evaluator, const Position *position) {
    return compare_armies(evaluator, position, NULL);
}

Evaluation evaluate_traced(Evaluator *evaluator, const Position *position, Trace *trace) {
    return compare_armies(evaluator, position, trace);
}
