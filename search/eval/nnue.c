#include "search/eval/nnue.h"

#include "src/simd/lanes.h"

LANES_INLINE void neurons_add(Neurons *restrict sum, const Neurons *restrict more, int sign) {
    for (int index = 0; index < UNIT_NEURONS; index++)
        sum->at[index] = (int16_t)(sum->at[index] + sign * more->at[index]);
}

LANES_INLINE int16_t rectify(int16_t value) {
    value = value < 0 ? (int16_t)0 : value;
    return value > NEURON_LIMIT ? (int16_t)NEURON_LIMIT : value;
}

LANES_INLINE int armies_dot(const Neurons a[ROLES], const Neurons b[ROLES]) {
    int sum = 0;
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        for (int index = 0; index < UNIT_NEURONS; index++)
            sum += a[role].at[index] * b[role].at[index];
    return sum;
}

/* offset_shape for each lane, and the units that are in sight. */
LANES_INLINE UnitSet shapes_around(const int8_t *rows, const int8_t *columns, int row, int column,
                                   uint8_t shapes[MAX_UNITS]) {
    static const uint8_t triangles[LOOKUP_SIZE] = {0, 1, 3, 6, 10, 15};
    _Static_assert(NEIGHBOURHOOD == 5, "a triangular number for each distance");
    Lanes down = lanes_abs(lanes_subtract(lanes_load(rows), lanes_splat(row)));
    Lanes across = lanes_abs(lanes_subtract(lanes_load(columns), lanes_splat(column)));
    Lanes longer = lanes_max(down, across);
    lanes_store(shapes,
                lanes_add(lanes_lookup(triangles, lanes_min(longer, lanes_splat(NEIGHBOURHOOD))),
                          lanes_min(down, across)));
    return lanes_to_bits(lanes_greater(lanes_splat(NEIGHBOURHOOD + 1), longer));
}

/* Shows a unit that is not present to those that are, or with a sign of -1 takes it away again.
 * A unit that is shown also gets its own sum. */
LANES_INLINE void show_unit(const Net *net, Surroundings *surroundings, Side side, int unit,
                            int sign) {
    int row = surroundings->armies[side].row[unit];
    int column = surroundings->armies[side].column[unit];
    int look = surroundings->armies[side].look[unit];
    Neurons own = {{0}};
    for (Relation relation = RELATION_FRIEND; relation < RELATIONS; relation++) {
        Neighbourhood *others = &surroundings->armies[side ^ (int)relation];
        uint8_t shapes[MAX_UNITS];
        FOR_EACH_BIT (other, others->present &
                                 shapes_around(others->row, others->column, row, column, shapes)) {
            neurons_add(&others->sums[other], &net->neighbours[relation][look][shapes[other]],
                        sign);
            if (sign > 0)
                neurons_add(&own, &net->neighbours[relation][others->look[other]][shapes[other]],
                            1);
        }
    }
    surroundings->armies[side].sums[unit] = own;
}

static inline void follow_army(const Net *net, Surroundings *surroundings, Side side,
                               const ArmyFeatures *army) {
    Neighbourhood *known = &surroundings->armies[side];
    UnitSet kept = known->present & army->alive & lanes_same(known->row, army->row) &
                   lanes_same(known->column, army->column) & lanes_same(known->look, army->look);
    UnitSet gone = known->present & ~kept;
    known->present = kept;
    FOR_EACH_BIT (unit, gone)
        show_unit(net, surroundings, side, unit, -1);
    lanes_store(known->row, lanes_load(army->row));
    lanes_store(known->column, lanes_load(army->column));
    lanes_store(known->look, lanes_load(army->look));
    FOR_EACH_BIT (unit, army->alive & ~kept) {
        show_unit(net, surroundings, side, unit, 1);
        known->present |= bit(unit);
    }
}

static inline Neurons sum_army(const Neurons traits[TRAITS][TRAIT_SIZE], const ArmyFeatures *army,
                               const Neighbourhood *known) {
    Neurons total = {{0}};
    FOR_EACH_BIT (unit, army->alive) {
        Neurons neurons = known->sums[unit];
#pragma GCC unroll 16
        for (int trait = 0; trait < TRAITS; trait++)
            neurons_add(&neurons, &traits[trait][army->traits[trait][unit]], 1);
        for (int index = 0; index < UNIT_NEURONS; index++)
            total.at[index] = (int16_t)(total.at[index] + rectify(neurons.at[index]));
    }
    return total;
}

int nnue_evaluate(const Net *net, const Features *features, Side mover, const Summary *terms,
                  Surroundings *surroundings) {
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        follow_army(net, surroundings, mover ^ (int)role, &features->armies[role]);
    Neurons armies[ROLES];
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        armies[role] = sum_army(net->traits[role], &features->armies[role],
                                &surroundings->armies[mover ^ (int)role]);
    int64_t score = armies_dot(armies, net->army_output);
    for (int index = 0; index < SUMMARY_NEURONS; index++) {
        int neuron = terms->at[index] + armies_dot(armies, net->mixing[index]) / MIXING_ONE;
        score += (int64_t)int_max(neuron, 0) * net->summary_output.at[index];
    }
    return (int)(score / (NEURON_ONE * OUTPUT_ONE));
}
