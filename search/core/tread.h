#pragma once

#include "search/eval/atlas.h"
#include "search/eval/footing.h"
#include "src/simd/path.h"

/* Brings the footings of all living units up to date. */
void tread(Footings *footings, const Atlas *atlas, const Position *position) PER_PATH(tread);
