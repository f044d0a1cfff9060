/* Fits the weights to samples: logistic regression, held near the prior. */
#pragma once

#include "tools/train/samples.h"

/* One step of the fit, from what the weights are. False when out of memory. */
bool fit_weights(Weights *weights, const Samples *sets, int set_count);

/* The root mean square of the expected results' errors. */
double fit_error(const Weights *weights, const Samples *sets, int set_count);
