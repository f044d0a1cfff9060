/* Measures what a net's scores mean. */
#pragma once

#include "search/eval/net.h"
#include "tools/train/corpus.h"

/* Sets the worth of an infantry from the games' quiet positions, and the chances of a win from how
 * they ended. A figure that there are too few games for stays as it is. */
void calibrate_net(Net *net, const Corpus *corpus);
