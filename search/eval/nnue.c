#include "search/eval/nnue.h"

#include "search/score.h"

/* Shows a unit that is not present to those that are, or with `adds` false takes it away again. A
 * unit that is shown also gets its own sum. */
LANES_INLINE void show_unit(const ValueNet *net, Accumulator *accumulator, Role role, int unit,
                            bool adds) {
    ArmyAccumulator *army = &accumulator->armies[role];
    int row = army->row[unit];
    int column = army->column[unit];
    Shorts own[UNIT_INPUTS / SHORTS] = {0};
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        ArmyAccumulator *others = &accumulator->armies[role ^ (int)relation];
        const int16_t(*seen)[UNIT_INPUTS] = net->neighbours[relation][army->look[unit]];
        uint8_t shapes[MAX_UNITS];
        UnitSet near = offset_shapes(others->row, others->column, row, column, shapes);
        FOR_EACH_BIT (other, near & others->present) {
            Shorts *sums = (Shorts *)others->sums[other];
            if (adds) {
                neurons_add(own, net->neighbours[relation][others->look[other]][shapes[other]],
                            UNIT_INPUTS);
                neurons_add(sums, seen[shapes[other]], UNIT_INPUTS);
            } else {
                neurons_subtract(sums, seen[shapes[other]], UNIT_INPUTS);
            }
        }
    }
    if (adds)
        neurons_copy(army->sums[unit], own, UNIT_INPUTS);
}

static inline void update_accumulator(const ValueNet *net, const Features *features,
                                      Accumulator *accumulator) {
    UnitSet gone[ROLES];
    int changes = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        ArmyAccumulator *known = &accumulator->armies[role];
        UnitSet kept = known->present & army->alive & lanes_same(known->row, army->row) &
                       lanes_same(known->column, army->column) &
                       lanes_same(known->look, army->look);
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
        lanes_store(known->look, lanes_load(army->look));
        FOR_EACH_BIT (unit, army->alive & ~known->present) {
            show_unit(net, accumulator, role, unit, true);
            known->present |= bit(unit);
        }
    }
}

/* Runs both layers for each unit of an army, and pools the results. */
static inline void run_units(const ValueNet *net, Role role, const ArmyFeatures *army,
                             const ArmyAccumulator *known, int16_t (*outputs)[UNIT_OUTPUTS],
                             int16_t pooled[POOLED]) {
    alignas(NEURON_ALIGNMENT) int16_t inputs[MAX_UNITS][UNIT_INPUTS];
    Shorts common[UNIT_INPUTS / SHORTS] = {0};
    for (int trait = 0; trait < COMMON_TRAITS; trait++)
        neurons_add(common, net->unit_traits[trait][army->unit_traits[trait][0]], UNIT_INPUTS);
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_INPUTS / SHORTS];
        neurons_copy(sums, common, UNIT_INPUTS);
        neurons_add(sums, known->sums[unit], UNIT_INPUTS);
#pragma GCC unroll 32
        for (int trait = COMMON_TRAITS; trait < UNIT_TRAITS; trait++)
            neurons_add(sums, net->unit_traits[trait][army->unit_traits[trait][unit]], UNIT_INPUTS);
        neurons_activate(inputs[unit], sums, UNIT_INPUTS);
    }
    Shorts total[UNIT_OUTPUTS / SHORTS] = {0};
    Shorts most[UNIT_OUTPUTS / SHORTS] = {0};
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_OUTPUTS / SHORTS];
        neurons_copy(sums, net->unit_bias[role], UNIT_OUTPUTS);
        neurons_add_layer(sums, UNIT_OUTPUTS, inputs[unit], UNIT_INPUTS, net->unit_layer[role]);
        FOR_EACH_VECTOR(index, UNIT_OUTPUTS / SHORTS) {
            sums[index] = shorts_activate(sums[index]);
            total[index] += sums[index];
            most[index] = shorts_max(most[index], sums[index]);
        }
        neurons_copy(outputs[unit], sums, UNIT_OUTPUTS);
    }
    FOR_EACH_VECTOR(index, UNIT_OUTPUTS / SHORTS)
    total[index] >>= POOL_SHIFT;
    neurons_copy(pooled + (ptrdiff_t)role * UNIT_OUTPUTS, total, UNIT_OUTPUTS);
    neurons_copy(pooled + (ptrdiff_t)(ROLES + role) * UNIT_OUTPUTS, most, UNIT_OUTPUTS);
}

static inline int score_of(int64_t output, int least) {
    int64_t score = output * SCORE_PER_LOGIT / ((int64_t)NEURON_ONE * OUTPUT_ONE);
    return int_clamp((int)score, least, SCORE_EVALUATION_LIMIT);
}

int nnue_evaluate(const ValueNet *net, const Features *features, Accumulator *accumulator,
                  Activations *activations) {
    update_accumulator(net, features, accumulator);
    alignas(NEURON_ALIGNMENT) int16_t pooled[POOLED];
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        run_units(net, role, &features->armies[role], &accumulator->armies[role],
                  activations->units[role], pooled);
    Shorts sums[HEAD / SHORTS] = {0};
    neurons_add_layer(sums, HEAD, pooled, POOLED, net->head_layer);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        for (int trait = 0; trait < ARMY_TRAITS; trait++)
            neurons_add(sums, net->army_traits[role][trait][features->armies[role].traits[trait]],
                        HEAD);
    neurons_activate(activations->head, sums, HEAD);
    return score_of((int64_t)neurons_dot(pooled, net->pooled_output, POOLED) +
                        neurons_dot(activations->head, net->head_output, HEAD),
                    -SCORE_EVALUATION_LIMIT);
}

int nnue_prize(const ValueNet *net, const Features *features, const Activations *activations,
               int victim) {
    int64_t output = net->look_prize[features->armies[ROLE_WAITER].look[victim]];
    output *= NEURON_ONE;
    output += neurons_dot(activations->units[ROLE_WAITER][victim], net->victim_prize, UNIT_OUTPUTS);
    return score_of(output + neurons_dot(activations->head, net->head_prize, HEAD), 1);
}
