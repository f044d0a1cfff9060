/* A net in floating point, as the fit works on it. Each weight has the index that it has among the
 * words of Weights, but a dense layer is laid out as [input][output]. */
#pragma once

#include "search/eval/net.h"

enum { WEIGHT_COUNT = sizeof(Weights) / sizeof(int16_t) };

#define WEIGHT_INDEX(name) (offsetof(Weights, name) / sizeof(int16_t))

/* In a net of this build's shape. */
Tensor tensor_at(int index);

void weights_from_net(float weights[WEIGHT_COUNT], const Net *net);

/* Changes only the weights. */
void weights_to_net(const float weights[WEIGHT_COUNT], Net *net);

/* Gives a net this build's shape and inputs, with no change in its scores. A new neuron gets random
 * weights in and none out, so that it can learn; a new input gets none. */
void net_widen(Net *net, uint64_t seed);

/* A net that knows only that a kill is good. */
void net_randomize(Net *net, uint64_t seed);

/* Sets the weights of `mean` from those of some nets. */
void net_average(Net *mean, const Net *const nets[], int count);

/* Gradients are summed in fixed point, where the order of the terms makes no difference. So a fit
 * gives the same net on any number of threads. */
typedef int32_t Slope;
enum { SLOPE_ONE = 1 << 20 };
