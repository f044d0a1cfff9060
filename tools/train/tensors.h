/* A net in floating point, as the fitter works on it. Each weight has the index that it has among
 * the 16-bit words of a Net, but a dense layer is laid out as [input][output]. */
#pragma once

#include "search/eval/net.h"

enum { WEIGHT_COUNT = offsetof(Net, calibration) / sizeof(int16_t) };

#define WEIGHT_INDEX(field) (offsetof(Net, field) / sizeof(int16_t))

typedef struct {
    const char *name;
    size_t first, count;
    int width;    /* of a row */
    bool dense;   /* a layer */
    float one;    /* what 1.0 is in the Net */
    float limit;  /* on a weight's size, so that no sum overflows */
    float spread; /* of a new net's weights */
    float rate;   /* of learning, relative to the others' */
} Tensor;

enum { TENSORS = 20 };

const Tensor *tensor_at(int index);

void weights_from_net(float weights[WEIGHT_COUNT], const Net *net);

/* Leaves the calibration alone. */
void weights_to_net(const float weights[WEIGHT_COUNT], Net *net);

/* A net that knows only that a kill is good. */
void net_randomize(Net *net, uint64_t seed);
