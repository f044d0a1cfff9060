/* Turns fitted weights into the source file that the engine is built with. */
#pragma once

#include "search/eval/weights.h"
#include "src/base/error.h"

/* Measures what an infantry is worth, and writes the file. */
bool publish_weights(Weights *weights, const char *path, Error *error);
