/* Varied first positions for self-play. */
#pragma once

#include "src/base/random.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

/* Published or random deployments, on the usual map or a random one, at times with units missing,
 * under any of the rule sets. */
void opening_choose(Random *random, Setup *setup, Rules *rules);
