#include "tools/train/tensors.h"

#include <math.h>

#define TENSOR(field, width, dense, one, limit, spread, rate)                                      \
    {                                                                                              \
#field, WEIGHT_INDEX(field), sizeof((Net *)0)->field / sizeof(int16_t), width, dense, one, \
            limit, spread, rate                                                                    \
    }
#define TABLE(field, width, spread) TENSOR(field, width, false, NEURON_ONE, 2, spread, 1)
#define LAYER(field, width, limit, spread, rate)                                                   \
    TENSOR(field, width, true, 1 << WEIGHT_BITS, limit, spread, rate)
#define OUTPUT(field, limit, spread, rate) TENSOR(field, 1, false, OUTPUT_ONE, limit, spread, rate)

const Tensor *tensor_at(int index) {
    static const Tensor tensors[TENSORS] = {
        TABLE(value.unit_traits, UNIT_INPUTS, 0.08F),
        TABLE(value.neighbours, UNIT_INPUTS, 0.02F),
        LAYER(value.unit_layer, UNIT_OUTPUTS, 2, 0.15F, 0.5F),
        TABLE(value.unit_bias, UNIT_OUTPUTS, 0.1F),
        TABLE(value.army_traits, HEAD, 0.01F),
        LAYER(value.head_layer, HEAD, 1, 0.06F, 0.25F),
        OUTPUT(value.pooled_output, 0.5F, 0.005F, 0.1F),
        OUTPUT(value.head_output, 2, 0.05F, 0.2F),
        OUTPUT(value.victim_prize, 2, 0.005F, 0.2F),
        OUTPUT(value.head_prize, 2, 0.005F, 0.2F),
        OUTPUT(value.look_prize, 4, 0, 0.5F),
        TABLE(policy.stages, POLICY_NEURONS, 0.1F),
        TABLE(policy.army_traits, POLICY_NEURONS, 0.01F),
        TABLE(policy.unit_traits, POLICY_NEURONS, 0.04F),
        TABLE(policy.origin, POLICY_NEURONS, 0.02F),
        TABLE(policy.destination, POLICY_NEURONS, 0.02F),
        TABLE(policy.move_traits, POLICY_NEURONS, 0.1F),
        LAYER(policy.layer, POLICY_NEURONS, 4, 0.2F, 1),
        TABLE(policy.bias, POLICY_NEURONS, 0.1F),
        OUTPUT(policy.output, 4, 0.2F, 1),
    };
    return &tensors[index];
}

/* The offset in a Net of one of a tensor's weights. */
static size_t offset_of(const Tensor *tensor, size_t index) {
    size_t input = index / tensor->width;
    size_t paired = input / 2 * 2 * tensor->width + index % tensor->width * 2 + input % 2;
    return (tensor->first + (tensor->dense ? paired : index)) * sizeof(int16_t);
}

static void put_weight(Net *net, const Tensor *tensor, size_t index, float weight) {
    int16_t word =
        (int16_t)lrintf(fminf(fmaxf(weight, -tensor->limit), tensor->limit) * tensor->one);
    memcpy((char *)net + offset_of(tensor, index), &word, sizeof word);
}

void weights_from_net(float weights[WEIGHT_COUNT], const Net *net) {
    for (const Tensor *tensor = tensor_at(0); tensor < tensor_at(0) + TENSORS; tensor++)
        for (size_t index = 0; index < tensor->count; index++) {
            int16_t word = 0;
            memcpy(&word, (const char *)net + offset_of(tensor, index), sizeof word);
            weights[tensor->first + index] = (float)word / tensor->one;
        }
}

void weights_to_net(const float weights[WEIGHT_COUNT], Net *net) {
    for (const Tensor *tensor = tensor_at(0); tensor < tensor_at(0) + TENSORS; tensor++)
        for (size_t index = 0; index < tensor->count; index++)
            put_weight(net, tensor, index, weights[tensor->first + index]);
}

void net_randomize(Net *net, uint64_t seed) {
    Random random = {seed};
    for (const Tensor *tensor = tensor_at(0); tensor < tensor_at(0) + TENSORS; tensor++)
        for (size_t index = 0; index < tensor->count; index++)
            put_weight(net, tensor, index,
                       sqrtf(3) * tensor->spread * (float)(random_below(&random, 2001) - 1000) /
                           1000);
    for (int look = 0; look < LOOKS; look++)
        net->value.look_prize[look] = OUTPUT_ONE / 3;
    net->calibration = (Calibration){SCORE_PER_LOGIT / 3, SCORE_PER_LOGIT, SCORE_PER_LOGIT};
}
