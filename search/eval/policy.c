#include "search/eval/policy.h"

enum { VECTORS = POLICY_NEURONS / SHORTS };

typedef int16_t NeighbourWeights[POLICY_BUCKETS][OFFSET_SHAPES][POLICY_NEURONS];

LANES_INLINE void add_neighbours(Shorts sums[VECTORS], const NeighbourWeights weights[ROLES],
                                 const Features *features, const MoveList *list, int row,
                                 int column) {
    for (Role role = ROLE_MOVER; role < ROLES; role++) {
        const ArmyFeatures *army = &features->armies[role];
        uint8_t shapes[MAX_UNITS];
        FOR_EACH_BIT (unit,
                      army->alive & offset_shapes(army->row, army->column, row, column, shapes))
            neurons_add(sums, weights[role][list->buckets[role][unit]][shapes[unit]],
                        POLICY_NEURONS);
    }
}

void policy_evaluate(const Weights *net, const Features *features, const MoveList *list,
                     int logits[MAX_MOVES]) {
    const ArmyFeatures *army = &features->armies[ROLE_OPPONENT];
    Shorts common[VECTORS];
    neurons_copy(common, net->stages[list->stage], POLICY_NEURONS);
    for (Role role = ROLE_MOVER; role < ROLES; role++)
        for (int trait = 0; trait < ARMY_TRAITS; trait++)
            neurons_add(common,
                        net->policy_armies[role][trait][features->armies[role].traits[trait]],
                        POLICY_NEURONS);
    for (int trait = 0; trait < COMMON_TRAITS; trait++)
        neurons_add(common, net->policy_common[trait][army->common_traits[trait]], POLICY_NEURONS);

    /* Several units can reach most squares, so what a square adds is kept. */
    alignas(NEURON_ALIGNMENT) int16_t destinations[SQUARES][POLICY_NEURONS];
    Bitboard known = {{0}};
    Shorts origin[VECTORS] = {0};
    for (int index = 0, unit = NO_UNIT; index < list->count; index++) {
        const MoveFeatures *move = &list->moves[index];
        if (move->unit != unit) {
            unit = move->unit;
            neurons_copy(origin, common, POLICY_NEURONS);
            for (int trait = 0; trait < UNIT_TRAITS; trait++)
                neurons_add(origin, net->policy_units[trait][army->unit_traits[trait][unit]],
                            POLICY_NEURONS);
            add_neighbours(origin, net->origin, features, list, army->row[unit],
                           army->column[unit]);
        }
        Square to = square_at(move->row, move->column);
        if (!bitboard_has(&known, to)) {
            Shorts around[VECTORS] = {0};
            add_neighbours(around, net->destination, features, list, move->row, move->column);
            neurons_copy(destinations[to], around, POLICY_NEURONS);
            bitboard_add(&known, to);
        }
        Shorts sums[VECTORS];
        neurons_copy(sums, origin, POLICY_NEURONS);
        neurons_add(sums, destinations[to], POLICY_NEURONS);
        UNROLLED
        for (int trait = 0; trait < MOVE_TRAITS; trait++)
            neurons_add(sums, net->move_traits[trait][move->traits[trait]], POLICY_NEURONS);
        alignas(NEURON_ALIGNMENT) int16_t neurons[POLICY_NEURONS];
        neurons_activate(neurons, sums, POLICY_NEURONS);
        Shorts totals[POLICY_OUTPUTS / SHORTS];
        alignas(NEURON_ALIGNMENT) int16_t outputs[POLICY_OUTPUTS];
        neurons_copy(totals, net->policy_bias, POLICY_OUTPUTS);
        neurons_add_layer(totals, POLICY_OUTPUTS, (LayerInput){neurons, POLICY_NEURONS, NULL},
                          *net->policy_layer);
        neurons_activate(outputs, totals, POLICY_OUTPUTS);
        logits[index] = neurons_dot(outputs, net->policy_output, POLICY_OUTPUTS) /
                        (NEURON_ONE * OUTPUT_ONE / POLICY_PER_LOGIT);
    }
}
