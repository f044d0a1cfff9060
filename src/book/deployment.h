/* The armies before the first turn: the published set-ups of data/deployments.txt, which are built
 * in, and the rules for a free deployment. */
#pragma once

#include "src/base/error.h"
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

/* A new game at `startpos`, which the caller destroys. */
Game *deployment_start_game(RuleChoice rules);

enum { ARMY_UNITS = 17, ARMY_RELAYS = 2 };

/* The units of a whole army, the relays first. */
UnitKind deployment_kind(int index);
int deployment_count_of(UnitKind kind);

static inline bool deployment_is_at_home(Side side, Square square) {
    return (square < SQUARES / 2) == (side == NORTH);
}

/* Whether `army` has the terrain of `map` and no units but the side's whole army, all online and
 * in its own half. It must be a setup that position_init takes. The map's units are ignored. */
bool deployment_check(const Setup *map, const Setup *army, Side side, Rules rules, Error *error);

/* The northern half of one setup and the southern half of another, with North to move in turn 1. */
Setup deployment_join(const Setup *north, const Setup *south);
