/* Fits the weights to samples: logistic regression, held near the prior. */
#pragma once

#include "training/samples.h"

/* Improves `weights`, starting from what they are. False when out of memory. */
bool fit_weights(Weights *weights, const Samples *sets, int set_count);

/* The root mean square of the expected results' errors. */
double fit_error(const Weights *weights, const Samples *sets, int set_count);
