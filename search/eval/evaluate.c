#include "search/eval/evaluate.h"

#include "search/eval/army_eval.h"
#include "search/eval/features.h"
#include "search/eval/nnue.h"
#include "search/score.h"
#include "search/tactics/solver.h"
#include "src/game/army.h"
#include "src/game/combat.h"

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

LANES_INLINE void appraise_material(ArmyEval *eval) {
    const Army *army = eval->army;
    const Position *position = eval->position;
    TermSum *tally = &eval->tally;
    bool owes = position->turn.must_retreat != NO_SQUARE && position->turn.side == eval->side;
    term_sum_add(tally, TERM_TEMPO, owes);
    FOR_EACH_BIT (unit, army->alive)
        term_sum_add(tally, TERM_MATERIAL, army->kind[unit]);
    Lanes cover = lanes_load(eval->terrain_cache[eval->side].cover);
    FOR_EACH_BIT (unit, army->alive & at_least(cover, 1)) {
        bool in_pass = position->map->terrain[army_square(army, unit)] == TERRAIN_PASS;
        term_sum_add(tally, TERM_COVER, army->kind[unit] + UNIT_KINDS * in_pass);
    }
    term_sum_add(tally, TERM_FIGHTERS, bits_count(eval->fighters));
}

/* How many steps a unit is from a source's lines, were nothing in their way. */
static inline int steps_to_lines(const Source *source, const Army *army, int unit) {
    int rows = abs(army->row[unit] - source->row);
    int columns = abs(army->column[unit] - source->column);
    return int_min(int_min(rows, columns), (abs(rows - columns) + 1) / 2);
}

static int steps_to_rescue(const ArmyEval *eval, int unit) {
    const Army *army = eval->army;
    Square square = army_square(army, unit);
    int steps = eval->distances->sites[eval->side][square].to_supply + 4;
    FOR_EACH_BIT (friend, army->online)
        steps = int_min(steps, eval->distances->walk[square][army_square(army, friend)]);
    FOR_EACH_BIT (relay, army->radiating)
        steps = int_min(
            steps, steps_to_lines(&eval->position->sources[relay][eval->side], army, unit) + 1);
    return steps;
}

LANES_INLINE void appraise_network(ArmyEval *eval) {
    const Army *army = eval->army;
    const Position *position = eval->position;
    TermSum *tally = &eval->tally;
    UnitSet lit = 0;
    int lighting = 0;
    for (int index = 0; index < army->arsenal_count; index++) {
        UnitSet lights = position_arsenal(position, eval->side, index)->lights;
        eval->lit_twice |= lit & lights;
        lit |= lights;
        lighting += (lights & eval->fighters) != 0;
    }
    FOR_EACH_BIT (relay, eval->relays)
        term_sum_add(tally, TERM_RELAY_ASTRAY,
                     bits_have(lit, relay) ? 0
                                           : 1 + eval->terrain_cache[eval->side].to_supply[relay]);
    FOR_EACH_BIT (relay, army->radiating) {
        UnitSet lights = position->sources[relay][eval->side].lights;
        eval->lit_twice |= lit & lights;
        lit |= lights;
        lighting += (lights & eval->fighters) != 0;
    }
    eval->lit = lit;
    term_sum_add(tally, TERM_HEADQUARTERS,
                 pair_index(bits_count(eval->relays), army->arsenal_count));
    term_sum_add(tally, TERM_LINKS, pair_index(bits_count(army->radiating), lighting));
    term_sum_add(tally, TERM_LIT, bits_count(lit & eval->fighters));
    term_sum_add(tally, TERM_OFFLINE, bits_count(eval->fighters & ~army->online));
    FOR_EACH_BIT (unit, eval->fighters & ~army->online)
        term_sum_add(tally, TERM_STRANDED, steps_to_rescue(eval, unit));

    const UnitSet *exposed = eval->supply.exposed;
    term_sum_add(tally, TERM_ONE_CUT, bits_count(exposed[0]));
    term_sum_add(tally, TERM_TWO_CUTS, bits_count(exposed[1] & ~exposed[0]));
    term_sum_add(tally, TERM_MORE_CUTS, bits_count(exposed[2] & ~exposed[1]));
    eval->danger.mortal |=
        bits_count(eval->relays) <= 1 && bits_count(eval->supply.secure & eval->fighters) <= 1;
}

/* The attacks that begin by cutting lines, with the moves that the cuts leave. */
LANES_INLINE void appraise_cut_threats(ArmyEval *eval) {
    const Threats *threats = &eval->threats;
    const UnitSet *exposed = eval->supply.exposed;
    Lanes spare = lanes_subtract(
        lanes_subtract(lanes_splat(MOVES_PER_TURN - CUT_GRADES), lanes_from_bits(exposed[0])),
        lanes_from_bits(exposed[1]));
    Lanes lacking = lanes_max(lanes_subtract(threats->moves, spare), lanes_splat(0));
    Lanes margin = lanes_subtract(threats->attack, threats->secure_defense);
    for (int times = 0; times < ATTACK_PER_MOVE; times++)
        margin = lanes_subtract(margin, lacking);

    UnitSet attacked = exposed[CUT_GRADES - 1] & at_least(threats->attack, 1);
    UnitSet lost = attacked & at_least(margin, RETREAT_MARGIN);
    term_sum_units(&eval->tally, TERM_CUT_MARGIN, steps_from(margin, -11, 1), attacked);
    if (lost)
        term_sum_add(&eval->tally, TERM_CUT_THREAT,
                     pair_index(bits_count(lost), !(lost & exposed[0]) + !(lost & exposed[1])));
    eval->danger.doomed |= lost & exposed[1];
    eval->danger.shaky |= attacked & at_least(margin, SHAKY_MARGIN);
    if (eval->supply.secure & eval->fighters) {
        Lanes unsupported = lanes_subtract(threats->attack, threats->secure_defense);
        eval->danger.shaky |= eval->supply.secure & at_least(unsupported, CAPTURE_MARGIN);
    }
}

LANES_INLINE void appraise_threats(ArmyEval *eval) {
    const Army *army = eval->army;
    const Threats *threats = &eval->threats;
    TermSum *tally = &eval->tally;
    Lanes margin = lanes_subtract(threats->attack, threats->defense);
    UnitSet attacked = army->alive & at_least(threats->attack, 1);
    UnitSet pushed = attacked & at_least(margin, RETREAT_MARGIN);
    UnitSet lost = pushed & (at_least(margin, CAPTURE_MARGIN) | ~army_active(army));
    Lanes steps = steps_from(margin, -20, 1);
    term_sum_units(tally, TERM_MARGIN, steps, attacked & eval->fighters);
    term_sum_units(tally, TERM_RELAY_MARGIN, steps, attacked & eval->relays);
    term_sum_add(tally, TERM_THREATS, pair_index(bits_count(lost), bits_count(pushed & ~lost)));
    if (lost) {
        int best = solver_best_prize(army, lost);
        term_sum_add(tally, TERM_THREAT,
                     army->kind[best] +
                         UNIT_KINDS * bits_have(at_least(margin, WIDE_MARGIN), best));
    }
    eval->danger.doomed |= lost;
    eval->danger.shaky |= attacked & at_least(margin, SHAKY_MARGIN);
    if (eval->supply.exposed[CUT_GRADES - 1])
        appraise_cut_threats(eval);

    Lanes odds = steps_from(lanes_subtract(threats->looming, threats->defense), -28, 2);
    UnitSet overshadowed = at_least(threats->looming, 1);
    term_sum_units(tally, TERM_ODDS, odds, overshadowed & eval->fighters);
    term_sum_units(tally, TERM_RELAY_ODDS, odds, overshadowed & eval->relays);
    term_sum_units(tally, TERM_DEFENSE, lanes_shift_down(threats->defense, 2),
                   eval->fighters & ~at_least(threats->nearest, NEAR_THE_ENEMY + 1));
}

LANES_INLINE Lanes count_directions(Lanes directions) {
    static const uint8_t counts[LOOKUP_SIZE] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return lanes_add(lanes_lookup(counts, lanes_and(directions, lanes_splat(LOOKUP_SIZE - 1))),
                     lanes_lookup(counts, lanes_shift_down(directions, 4)));
}

LANES_INLINE void appraise_formation(ArmyEval *eval) {
    const Army *army = eval->army;
    const Threats *threats = &eval->threats;
    TermSum *tally = &eval->tally;
    UnitSet fighters = eval->fighters;
    Lanes contacts = lanes_min(count_directions(threats->neighbours), lanes_splat(DIRECTIONS - 1));
    term_sum_units(
        tally, TERM_CONTACTS,
        lanes_add(contacts, lanes_and(lanes_from_bits(army->relays), lanes_splat(DIRECTIONS))),
        army->alive);

    UnitSet infantry = lanes_to_bits(lanes_equal(lanes_load(army->kind), lanes_splat(INFANTRY)));
    term_sum_units(tally, TERM_INFANTRY_RANGE, threats->nearest, fighters & infantry);
    term_sum_units(tally, TERM_CAVALRY_RANGE, threats->nearest, fighters & army->cavalry);
    term_sum_units(tally, TERM_CANNON_RANGE, threats->nearest,
                   fighters & ~infantry & ~army->cavalry);
    term_sum_units(tally, TERM_RELAY_RANGE, threats->nearest, eval->relays);
    eval->spread = lanes_splat(0);
    if (!fighters)
        return;
    int count = bits_count(fighters);
    Lanes counted = lanes_from_bits(fighters);
    Lanes spread = offsets_distance(army_offsets(
        army, (lanes_sum(lanes_and(lanes_load(army->row), counted)) + count / 2) / count,
        (lanes_sum(lanes_and(lanes_load(army->column), counted)) + count / 2) / count));
    eval->spread = spread;
    term_sum_units(tally, TERM_SLOW_SPREAD, spread, fighters & ~army->swift);
    term_sum_units(tally, TERM_SWIFT_SPREAD, spread, fighters & army->swift);
    term_sum_units(tally, TERM_RELAY_SPREAD, spread, eval->relays);
}

/* The fewest turns in which one of the units could finish its walk. */
LANES_INLINE int turns_to_walk(Lanes walks, const Army *army, UnitSet units) {
    Lanes turns = lanes_select(lanes_from_bits(army->swift),
                               lanes_shift_down(lanes_add(walks, lanes_splat(1)), 1), walks);
    return lanes_least(lanes_select(lanes_from_bits(units), turns, lanes_splat(UNREACHABLE)));
}

LANES_INLINE void appraise_arsenals(ArmyEval *eval) {
    const Army *army = eval->army;
    const Army *enemy = eval->enemy;
    Side side = eval->side;
    UnitSet raiders = army_active(enemy) & enemy->troops;
    int furthest = 0;
    for (int index = 0; index < army->arsenal_count; index++) {
        Lanes raid_walks =
            lanes_load(eval->terrain_cache[side_other(side)].to_arsenal[side][index]);
        int raid = turns_to_walk(raid_walks, enemy, raiders);
        int guard = turns_to_walk(lanes_load(eval->terrain_cache[side].to_arsenal[side][index]),
                                  army, army->online & ~army->relays);
        term_sum_add(&eval->tally, army->arsenal_count == 1 ? TERM_LAST_RAID : TERM_RAID, raid);
        term_sum_add(&eval->tally, TERM_GUARD,
                     int_min(raid, TERM_SIZE) - int_min(guard, TERM_SIZE) + TERM_SIZE / 2);
        eval->danger.mortal |= raid <= 1;
        furthest = int_max(furthest, lanes_sum(lanes_and(raid_walks, lanes_from_bits(raiders))));
    }
    term_sum_add(&eval->tally, TERM_SIEGE,
                 raiders ? furthest / (2 * bits_count(raiders)) : TERM_SIZE);
}

LANES_INLINE void appraise(const Evaluator *evaluator, const Position *position, Role role,
                           Trace *trace, ArmyEval *eval) {
    const Weights *weights = evaluator->weights;
    Side side = role == ROLE_MOVER ? position->turn.side : side_other(position->turn.side);
    const Army *army = &position->armies[side];
    const Army *enemy = &position->armies[side_other(side)];
    eval->position = position;
    eval->distances = evaluator->distances;
    eval->terrain_cache = evaluator->terrain_cache.armies;
    eval->side = side;
    eval->army = army;
    eval->enemy = enemy;
    eval->fighters = army->alive & ~army->relays;
    eval->relays = army->alive & army->relays;
    eval->lit = eval->lit_twice = 0;
    eval->tally = (TermSum){.weights = weights->value[role],
                            .inputs = weights->net.terms[role],
                            .counts = trace ? trace->count[role] : NULL};
    eval->danger = (Evaluation){.mortal = bits_count(army->alive & army->troops) == 1};
    line_cuts_find(position, side, army_active(enemy) & enemy->troops, &eval->supply);
    threats_estimate(position, side, &eval->terrain_cache[side], eval->supply.secure,
                     &eval->threats);

    appraise_material(eval);
    appraise_threats(eval);
    appraise_formation(eval);
    if (rules_have(position->rules, RULE_NETWORKS)) {
        appraise_network(eval);
        appraise_arsenals(eval);
    }
}

LANES_INLINE Evaluation compare_armies(Evaluator *evaluator, const Position *position,
                                       Trace *trace) {
    Features features;
    Summary summary = {{0}};
    Evaluation evaluation;
    int terms = 0;
    terrain_cache_update(&evaluator->terrain_cache, evaluator->distances, position);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        ArmyEval eval;
        appraise(evaluator, position, role, trace, &eval);
        features_extract(&eval, &features.armies[role]);
        summary_add(&summary, &eval.tally.summary);
        terms += role == ROLE_MOVER ? eval.tally.sum : -eval.tally.sum;
        evaluation = eval.danger;
    }
    int correction = nnue_evaluate(&evaluator->weights->net, &features, position->turn.side,
                                   &summary, &evaluator->surroundings);
    evaluation.calm =
        int_clamp(terms + correction, -SCORE_EVALUATION_LIMIT, SCORE_EVALUATION_LIMIT);
    if (trace) {
        trace->features = features;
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
