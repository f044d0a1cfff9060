/* Guessed weights: where training starts, and what it falls back on where the games say little. */
#pragma once

#include "search/eval/weights.h"

void prior_weights(Weights *weights);
