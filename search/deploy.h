/* Chooses where to place a whole army before the game, without seeing the other. */
#pragma once

#include "src/base/error.h"
#include "src/game/position.h"
#include "src/simd/path.h"

#include <stdatomic.h>

/* The first limit reached ends the work. With neither, it takes well under two seconds. */
typedef struct {
    Side side;
    uint64_t seed;
    uint64_t nodes; /* positions to score; 0 for no limit */
    int64_t move_time_ms;
    bool has_move_time;
    SimdPath path;
    const atomic_bool *stop; /* may be NULL; once set, the best army so far is returned */
} DeployRequest;

/* Fills `setup` with the position's terrain and arsenals, and the side's 17 units, all online and
 * in its own half. The position's units are ignored. Fails if the map has no room for such an
 * army. Without a time limit, equal requests get equal armies. Any thread may call. */
bool deploy_army(const Position *position, const DeployRequest *request, Setup *setup,
                 Error *error);
