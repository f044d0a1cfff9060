/* Measures what a net's scores mean. */
#pragma once

#include "search/eval/net.h"
#include "tools/train/game_files.h"

/* Sets the worth of an infantry from the games' quiet positions, and the chances of a win from how
 * they ended. A figure that there are too few games for stays as it is. */
bool calibrate_net(Net *net, FileList files, Error *error);
