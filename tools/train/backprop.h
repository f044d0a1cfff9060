/* The two nets in floating point, and the gradients of their losses. */
#pragma once

#include "tools/train/samples.h"
#include "tools/train/weights.h"

typedef struct {
    float logit; /* of the expected result */
    float loss;
} Prediction;

/* Both add to `gradient` unless that is NULL. */

/* The loss is the cross-entropy of the result. */
Prediction backprop_value(const float *weights, const ValueSample *sample, Slope *gradient)
    PER_PATH(backprop_value);

/* Returns the loss, the divergence from the targets, and writes each move's logit. */
float backprop_policy(const float *weights, const PolicySample *sample, float logits[SAMPLE_MOVES],
                      Slope *gradient) PER_PATH(backprop_policy);
