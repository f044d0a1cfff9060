/* Chooses where to place a whole army before the game, without seeing the other. */
#pragma once

#include "search/eval/net.h"
#include "src/base/error.h"
#include "src/game/position.h"
#include "src/simd/path.h"

#include <stdatomic.h>

/* The first limit reached ends the work. With neither, it takes under two seconds. */
typedef struct {
    Side side;
    uint64_t seed;
    uint64_t nodes; /* positions to score; 0 for no limit */
    int64_t move_time_ms;
    bool has_move_time;
    SimdPath path;
    const Net *net;          /* NULL for the shipped one */
    const atomic_bool *stop; /* may be NULL; once set, the best army so far is returned */
} DeployRequest;

/* Fills `setup` with the position's terrain and arsenals, and the side's 17 units, all online and
 * in its own half. The position's units are ignored. Fails if the map has no room for such an
 * army. Equal requests get equal armies unless time runs out. Any thread may call. */
bool deploy_army(const Position *position, const DeployRequest *request, Setup *setup,
                 Error *error);
