#include "tools/train/weights.h"

#include <math.h>

Tensor tensor_at(int index) {
    Shape shape = shape_of_build();
    return shape_tensor(&shape, index);
}

/* What 1.0 is in a Net. */
static float one_of(const Tensor *tensor) {
    return tensor->kind == TABLE   ? NEURON_ONE
           : tensor->kind == DENSE ? 1 << WEIGHT_BITS
                                   : OUTPUT_ONE;
}

static size_t word_of(const Tensor *tensor, size_t index) {
    size_t width = (size_t)tensor_width(tensor);
    return tensor->first + tensor_word(tensor, index / width, index % width);
}

static const int16_t *words_of(const Net *net) {
    return (const int16_t *)&net->weights;
}

static void put_weight(Net *net, const Tensor *tensor, size_t index, float weight) {
    ((int16_t *)&net->weights)[word_of(tensor, index)] =
        (int16_t)lrintf(fminf(fmaxf(weight, -tensor->limit), tensor->limit) * one_of(tensor));
}

void weights_from_net(float weights[WEIGHT_COUNT], const Net *net) {
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = tensor_at(number);
        for (size_t index = 0; index < tensor.count; index++)
            weights[tensor.first + index] =
                (float)words_of(net)[word_of(&tensor, index)] / one_of(&tensor);
    }
}

void weights_to_net(const float weights[WEIGHT_COUNT], Net *net) {
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = tensor_at(number);
        for (size_t index = 0; index < tensor.count; index++)
            put_weight(net, &tensor, index, weights[tensor.first + index]);
    }
}

static void randomize_columns(Net *net, const Tensor *tensor, int first_column, Random *random) {
    for (size_t index = 0; index < tensor->count; index++)
        if ((int)(index % (size_t)tensor_width(tensor)) >= first_column)
            put_weight(net, tensor, index,
                       sqrtf(3) * tensor->spread * (float)(random_below(random, 2001) - 1000) /
                           1000);
}

void net_widen(Net *net, uint64_t seed) {
    Random random = {seed};
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = tensor_at(number);
        Tensor before = shape_tensor(&net->shape, number);
        if (tensor.kind != OUTPUT)
            randomize_columns(net, &tensor, tensor_width(&before), &random);
    }
    net->shape = shape_of_build();
    net->inputs = net_newest_inputs();
}

void net_randomize(Net *net, uint64_t seed) {
    Random random = {seed};
    for (int number = 0; number < TENSORS; number++) {
        Tensor tensor = tensor_at(number);
        randomize_columns(net, &tensor, 0, &random);
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++)
        net->weights.bucket_gain[bucket] = OUTPUT_ONE / 3;
    net->calibration = (Calibration){SCORE_PER_LOGIT / 3, SCORE_PER_LOGIT, SCORE_PER_LOGIT};
    net->shape = shape_of_build();
    net->inputs = net_newest_inputs();
    net->turns = 0;
}

void net_average(Net *mean, const Net *const nets[], int count) {
    for (size_t word = 0; word < WEIGHT_COUNT; word++) {
        int sum = 0;
        for (int index = 0; index < count; index++)
            sum += words_of(nets[index])[word];
        ((int16_t *)&mean->weights)[word] = (int16_t)lrint((double)sum / count);
    }
}
