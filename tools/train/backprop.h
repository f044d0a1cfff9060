/* The two nets in floating point, and the gradients of their losses. */
#pragma once

#include "tools/train/samples.h"
#include "tools/train/tensors.h"

/* Both add to `gradient` unless that is NULL. */

/* Returns the logit of the expected result. The loss is its cross-entropy with the target. */
float backprop_value(const float *weights, const ValueSample *sample, float *gradient)
    PER_PATH(backprop_value);

/* Returns the loss, the divergence from the targets, and writes each move's logit. */
float backprop_policy(const float *weights, const PolicySample *sample, float logits[SAMPLE_MOVES],
                      float *gradient) PER_PATH(backprop_policy);
