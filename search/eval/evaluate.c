#include "search/eval/evaluate.h"

#include "search/base/score.h"

typedef const int16_t (*NeighbourRows)[UNIT_NEURONS]; /* by the offset's shape */

/* The units that an accumulator has as they are now. */
static inline UnitSet units_kept(const ArmyAccumulator *known, const ArmyFeatures *army) {
    return known->present & army->alive & lanes_same(known->row, army->row) &
           lanes_same(known->column, army->column) & lanes_same(known->bucket, army->bucket);
}

static inline int count_kept(const Accumulator *known, const Features *features) {
    int count = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        count += bits_count(units_kept(&known->armies[role], &features->armies[role]));
    return count;
}

/* Carries over the units that have stayed, with their traits brought up to date. */
static inline void keep_units(const Weights *net, const ArmyFeatures *army,
                              const ArmyAccumulator *base, ArmyAccumulator *next) {
    UnitSet kept = next->present = units_kept(base, army);
    lanes_store(next->row, lanes_load(army->row));
    lanes_store(next->column, lanes_load(army->column));
    lanes_store(next->bucket, lanes_load(army->bucket));
    FOR_EACH_BIT (unit, kept)
        neurons_copy(next->sums[unit], base->sums[unit], UNIT_NEURONS);
    for (int trait = 0; trait < UNIT_TRAITS; trait++) {
        const uint8_t *before = base->unit_traits[trait];
        const uint8_t *now = army->unit_traits[trait];
        FOR_EACH_BIT (unit, kept & ~lanes_same(before, now))
            neurons_replace(next->sums[unit], net->unit_traits[trait][before[unit]],
                            net->unit_traits[trait][now[unit]], UNIT_NEURONS);
        lanes_store(next->unit_traits[trait], lanes_load(now));
    }
}

/* Takes a unit, as `base` has it, from the sums of its neighbours. */
static inline void remove_unit(const Weights *net, const ArmyAccumulator *base, Role role, int unit,
                               Accumulator *next) {
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        ArmyAccumulator *others = &next->armies[role ^ (int)relation];
        NeighbourRows seen = net->neighbours[relation][base->bucket[unit]];
        uint8_t shapes[MAX_UNITS];
        UnitSet near =
            offset_shapes(others->row, others->column, base->row[unit], base->column[unit], shapes);
        FOR_EACH_BIT (other, near & others->present)
            neurons_subtract((Shorts *)others->sums[other], seen[shapes[other]], UNIT_NEURONS);
    }
}

/* Makes a unit's own sum, and adds it to those of its neighbours. */
static inline void add_unit(const Weights *net, Role role, int unit, Accumulator *next) {
    ArmyAccumulator *army = &next->armies[role];
    Shorts own[UNIT_NEURONS / SHORTS] = {0};
    UNROLLED
    for (int trait = 0; trait < UNIT_TRAITS; trait++)
        neurons_add(own, net->unit_traits[trait][army->unit_traits[trait][unit]], UNIT_NEURONS);
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        ArmyAccumulator *others = &next->armies[role ^ (int)relation];
        NeighbourRows seen = net->neighbours[relation][army->bucket[unit]];
        uint8_t shapes[MAX_UNITS];
        UnitSet near =
            offset_shapes(others->row, others->column, army->row[unit], army->column[unit], shapes);
        FOR_EACH_BIT (other, near & others->present) {
            neurons_add(own, net->neighbours[relation][others->bucket[other]][shapes[other]],
                        UNIT_NEURONS);
            neurons_add((Shorts *)others->sums[other], seen[shapes[other]], UNIT_NEURONS);
        }
    }
    neurons_copy(army->sums[unit], own, UNIT_NEURONS);
    army->present |= bit(unit);
}

static inline void update_head(const Weights *net, const Features *features,
                               const Accumulator *base, Accumulator *next) {
    bool is_empty = !base->armies[ROLE_MOVER].present;
    Shorts sums[HEAD_NEURONS / SHORTS];
    neurons_copy(sums, base->head_sums, HEAD_NEURONS);
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const uint8_t *before = base->armies[role].traits;
        const uint8_t *now = features->armies[role].traits;
        FOR_EACH_BIT (trait, ~(is_empty ? 0 : lanes_same(before, now)) & (bit(ARMY_TRAITS) - 1)) {
            neurons_add(sums, net->army_traits[role][trait][now[trait]], HEAD_NEURONS);
            if (!is_empty)
                neurons_subtract(sums, net->army_traits[role][trait][before[trait]], HEAD_NEURONS);
        }
        lanes_store(next->armies[role].traits, lanes_load(now));
    }
    neurons_copy(next->head_sums, sums, HEAD_NEURONS);
}

/* Most candidates are rejected, and then the next is more like the one before. So the nearer of the
 * pair is the base, and the other is written over. */
static inline const Accumulator *accumulate(const Weights *net, const Features *features,
                                            Accumulator pair[2]) {
    bool second = count_kept(&pair[1], features) > count_kept(&pair[0], features);
    const Accumulator *base = &pair[second];
    Accumulator *next = &pair[!second];
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        keep_units(net, &features->armies[role], &base->armies[role], &next->armies[role]);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        FOR_EACH_BIT (unit, base->armies[role].present & ~next->armies[role].present)
            remove_unit(net, &base->armies[role], role, unit, next);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        FOR_EACH_BIT (unit, features->armies[role].alive & ~next->armies[role].present)
            add_unit(net, role, unit, next);
    update_head(net, features, base, next);
    return next;
}

/* Runs both layers for each unit of an army, and pools the results. */
static inline void run_units(const Weights *net, Role role, const ArmyFeatures *army,
                             const ArmyAccumulator *known, int16_t (*outputs)[UNIT_OUTPUTS],
                             int16_t pooled[POOLED]) {
    alignas(NEURON_ALIGNMENT) int16_t inputs[MAX_UNITS][UNIT_NEURONS];
    uint32_t firing[MAX_UNITS][FIRING_WORDS(UNIT_NEURONS)];
    Shorts common[UNIT_NEURONS / SHORTS] = {0};
    for (int trait = 0; trait < COMMON_TRAITS; trait++)
        neurons_add(common, net->common_traits[trait][army->common_traits[trait]], UNIT_NEURONS);
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_NEURONS / SHORTS];
        neurons_copy(sums, common, UNIT_NEURONS);
        neurons_add(sums, known->sums[unit], UNIT_NEURONS);
        UNROLLED
        for (int measure = 0; measure < UNIT_MEASURES; measure++)
            neurons_add_scaled(sums, net->unit_measures[measure], army->measures[measure][unit],
                               MEASURE_BITS, UNIT_NEURONS);
        neurons_activate(inputs[unit], sums, UNIT_NEURONS);
        neurons_mark_firing(firing[unit], inputs[unit], UNIT_NEURONS);
    }
    Shorts total[UNIT_OUTPUTS / SHORTS] = {0};
    Shorts most[UNIT_OUTPUTS / SHORTS] = {0};
    FOR_EACH_BIT (unit, army->alive) {
        Shorts sums[UNIT_OUTPUTS / SHORTS];
        neurons_copy(sums, net->unit_bias[role], UNIT_OUTPUTS);
        neurons_add_layer(sums, UNIT_OUTPUTS,
                          (LayerInput){inputs[unit], UNIT_NEURONS, firing[unit]},
                          *net->unit_layer[role]);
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
    Activations *activations = &evaluator->activations;
    evaluate_features(evaluator, position);
    const Accumulator *accumulator =
        accumulate(net, features, evaluator->accumulators[position->turn.side]);
    int16_t *pooled = activations->pooled;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        run_units(net, role, &features->armies[role], &accumulator->armies[role],
                  activations->units[role], pooled);
    Shorts sums[HEAD_NEURONS / SHORTS];
    neurons_copy(sums, accumulator->head_sums, HEAD_NEURONS);
    neurons_add_layer(sums, HEAD_NEURONS, (LayerInput){pooled, POOLED, NULL}, **net->head_layer);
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
