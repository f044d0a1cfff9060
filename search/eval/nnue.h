/* Runs the neural net. */
#pragma once

#include "search/eval/net.h"
#include "src/simd/path.h"

/* What the net adds to the mover's score. `terms` is the sum of the terms' inputs to the summary.
 * The result does not depend on which position `surroundings` was last used for. */
int nnue_evaluate(const Net *net, const Features *features, Side mover, const Summary *terms,
                  Surroundings *surroundings) PER_PATH(nnue_evaluate);
