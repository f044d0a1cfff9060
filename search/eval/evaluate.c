#include "search/eval/evaluate.h"

#include "search/base/score.h"

/* Shows a unit that is not present to those that are, or with `adds` false takes it away again. A
 * unit that is shown also gets its own sum. */
LANES_INLINE void show_unit(const Weights *net, Accumulator *accumulator, Role role, int unit,
                            bool adds) {
    ArmyAccumulator *army = &accumulator->armies[role];
    int row = army->row[unit];
    int column = army->column[unit];
    Shorts own[UNIT_NEURONS / SHORTS] = {0};
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        ArmyAccumulator *others = &accumulator->armies[role ^ (int)relation];
        const int16_t(*seen)[UNIT_NEURONS] = net->neighbours[relation][army->bucket[unit]];
        uint8_t shapes[MAX_UNITS];
        UnitSet near = offset_shapes(others->row, others->column, row, column, shapes);
        FOR_EACH_BIT (other, near & others->present) {
            Shorts *sums = (Shorts *)others->sums[other];
            if (adds) {
                neurons_add(own, net->neighbours[relation][others->bucket[other]][shapes[other]],
                            UNIT_NEURONS);
                neurons_add(sums, seen[shapes[other]], UNIT_NEURONS);
            } else {
                neurons_subtract(sums, seen[shapes[other]], UNIT_NEURONS);
            }
        }
    }
    if (adds)
        neurons_copy(army->sums[unit], own, UNIT_NEURONS);
}

/* An empty accumulator has 0 for every trait. */
static void prime(const Weights *net, Accumulator *accumulator) {
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        for (int unit = 0; unit < MAX_UNITS; unit++)
            for (int trait = 0; trait < UNIT_TRAITS; trait++)
                neurons_add((Shorts *)accumulator->armies[role].trait_sums[unit],
                            net->unit_traits[trait][0], UNIT_NEURONS);
        for (int trait = 0; trait < ARMY_TRAITS; trait++)
            neurons_add((Shorts *)accumulator->head_sums, net->army_traits[role][trait][0],
                        HEAD_NEURONS);
    }
    accumulator->is_primed = true;
}

static inline void update_unit_traits(const Weights *net, const ArmyFeatures *army,
                                      ArmyAccumulator *known) {
    Lanes alive = lanes_from_bits(army->alive);
    for (int trait = 0; trait < UNIT_TRAITS; trait++) {
        uint8_t *before = known->unit_traits[trait];
        const uint8_t *now = army->unit_traits[trait];
        FOR_EACH_BIT (unit, army->alive & ~lanes_same(before, now))
            neurons_replace(known->trait_sums[unit], net->unit_traits[trait][before[unit]],
                            net->unit_traits[trait][now[unit]], UNIT_NEURONS);
        lanes_store(before, lanes_select(alive, lanes_load(now), lanes_load(before)));
    }
}

static inline void update_traits(const Weights *net, const Features *features,
                                 Accumulator *accumulator) {
    if (!accumulator->is_primed)
        prime(net, accumulator);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        ArmyAccumulator *known = &accumulator->armies[role];
        update_unit_traits(net, army, known);
        FOR_EACH_BIT (trait, ~lanes_same(known->traits, army->traits) & (bit(ARMY_TRAITS) - 1))
            neurons_replace(accumulator->head_sums,
                            net->army_traits[role][trait][known->traits[trait]],
                            net->army_traits[role][trait][army->traits[trait]], HEAD_NEURONS);
        lanes_store(known->traits, lanes_load(army->traits));
    }
}

static inline void update_neighbours(const Weights *net, const Features *features,
                                     Accumulator *accumulator) {
    UnitSet gone[ROLES];
    int changes = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        ArmyAccumulator *known = &accumulator->armies[role];
        UnitSet kept = known->present & army->alive & lanes_same(known->row, army->row) &
                       lanes_same(known->column, army->column) &
                       lanes_same(known->bucket, army->bucket);
        gone[role] = known->present & ~kept;
        known->present = kept;
        changes += bits_count(gone[role]);
    }
    for (Role role = ROLE_MOVER; changes && role < ROLES; role++)
        FOR_EACH_BIT (unit, gone[role])
            show_unit(net, accumulator, role, unit, false);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        ArmyAccumulator *known = &accumulator->armies[role];
        lanes_store(known->row, lanes_load(army->row));
        lanes_store(known->column, lanes_load(army->column));
        lanes_store(known->bucket, lanes_load(army->bucket));
        FOR_EACH_BIT (unit, army->alive & ~known->present) {
            show_unit(net, accumulator, role, unit, true);
            known->present |= bit(unit);
        }
    }
}

/* Runs both layers for each unit of an army, and pools the results. */
static inline void run_units(const Weights *net, Role role, const ArmyFeatures *army,
                             const ArmyAccumulator *known, int16_t (*outputs)[UNIT_OUTPUTS],
                             int16_t pooled[POOLED]) {
    alignas(NEURON_ALIGNMENT) int16_t inputs[MAX_UNITS][UNIT_NEURONS];
    Shorts common[UNIT_NEURONS / SHORTS] = {0};
    for (int trait = 0; trait < COMMON_TRAITS; trait++)
        neurons_add(common, net->common_traits[trait][army->common_traits[trait]], UNIT_NEURONS);
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_NEURONS / SHORTS];
        neurons_copy(sums, common, UNIT_NEURONS);
        neurons_add(sums, known->sums[unit], UNIT_NEURONS);
        neurons_add(sums, known->trait_sums[unit], UNIT_NEURONS);
#pragma GCC unroll 8
        for (int measure = 0; measure < UNIT_MEASURES; measure++)
            neurons_add_scaled(sums, net->unit_measures[measure], army->measures[measure][unit],
                               MEASURE_BITS, UNIT_NEURONS);
        neurons_activate(inputs[unit], sums, UNIT_NEURONS);
    }
    Shorts total[UNIT_OUTPUTS / SHORTS] = {0};
    Shorts most[UNIT_OUTPUTS / SHORTS] = {0};
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_OUTPUTS / SHORTS];
        neurons_copy(sums, net->unit_bias[role], UNIT_OUTPUTS);
        neurons_add_layer(sums, UNIT_OUTPUTS, inputs[unit], UNIT_NEURONS, *net->unit_layer[role]);
        FOR_EACH_VECTOR (index, UNIT_OUTPUTS / SHORTS) {
            sums[index] = shorts_activate(sums[index]);
            total[index] += sums[index];
            most[index] = shorts_max(most[index], sums[index]);
        }
        neurons_copy(outputs[unit], sums, UNIT_OUTPUTS);
    }
    FOR_EACH_VECTOR (index, UNIT_OUTPUTS / SHORTS)
        total[index] >>= POOL_SHIFT;
    neurons_copy(pooled + (ptrdiff_t)role * UNIT_OUTPUTS, total, UNIT_OUTPUTS);
    neurons_copy(pooled + (ptrdiff_t)(ROLES + role) * UNIT_OUTPUTS, most, UNIT_OUTPUTS);
}

static inline int score_of(int64_t output, int least) {
    int64_t score = output * SCORE_PER_LOGIT / ((int64_t)NEURON_ONE * OUTPUT_ONE);
    return int_clamp((int)score, least, SCORE_EVALUATION_LIMIT);
}

int evaluate(Evaluator *evaluator, const Position *position) {
    const Weights *net = &evaluator->net->weights;
    const Features *features = &evaluator->features;
    Accumulator *accumulator = &evaluator->accumulators[position->turn.side];
    Activations *activations = &evaluator->activations;
    features_extract(position, evaluator->distances, &evaluator->terrain, &evaluator->features);
    update_neighbours(net, features, accumulator);
    update_traits(net, features, accumulator);
    int16_t *pooled = activations->pooled;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        run_units(net, role, &features->armies[role], &accumulator->armies[role],
                  activations->units[role], pooled);
    Shorts sums[HEAD_NEURONS / SHORTS];
    neurons_copy(sums, accumulator->head_sums, HEAD_NEURONS);
    neurons_add_layer(sums, HEAD_NEURONS, pooled, POOLED, **net->head_layer);
    neurons_activate(activations->head, sums, HEAD_NEURONS);
    return score_of((int64_t)neurons_dot(pooled, *net->pooled_output, POOLED) +
                        neurons_dot(activations->head, net->head_output, HEAD_NEURONS),
                    -SCORE_EVALUATION_LIMIT);
}

Gain evaluate_gain(const Evaluator *evaluator, UnitSet victims) {
    const Weights *net = &evaluator->net->weights;
    const Activations *activations = &evaluator->activations;
    Gain best = {0, NO_UNIT};
    FOR_EACH_BIT (victim, victims) {
        int64_t output = net->bucket_gain[evaluator->features.armies[ROLE_OPPONENT].bucket[victim]];
        output =
            output * NEURON_ONE +
            neurons_dot(activations->units[ROLE_OPPONENT][victim], net->victim_gain, UNIT_OUTPUTS) +
            neurons_dot(activations->head, net->head_gain, HEAD_NEURONS);
        if (score_of(output, 1) > best.score)
            best = (Gain){score_of(output, 1), victim};
    }
    return best;
}
