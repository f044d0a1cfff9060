/* The published set-ups of data/deployments.txt, which are built in. */
#pragma once

#include "src/base/random.h"
#include "src/game/game.h"

int deployment_count(void);
const char *deployment_name(int index);

/* The index for a name in any case, or -1. */
int deployment_find(const char *name);

/* North to move, in turn 1. It suits any rules. */
void deployment_setup(int index, Setup *setup);

/* The index of the deployment that is `startpos` under a preset. */
int deployment_of_startpos(Preset preset);

/* A random index, but not pykrieg's, whose map differs from the others'. */
int deployment_choose(Random *random);

/* A new game at `startpos`, which the caller destroys. NULL when out of memory. */
Game *deployment_start_game(RuleChoice rules);
