#include "search/deploy.h"

#include "search/formation.h"
#include "src/platform/clock.h"

#include <limits.h>

enum { DEFAULT_NODES = 4000, NODES_PER_FORMATION = 400 };

static void clear_units(const Position *position, Setup *setup) {
    position_describe(position, setup);
    setup->turn = turn_state_begin(NORTH, 1);
    for (int square = 0; square < SQUARES; square++)
        setup->cells[square] = (Cell){.terrain = setup->cells[square].terrain};
}

bool deploy_army(const Position *position, const DeployRequest *request, Setup *setup,
                 Error *error) {
    int64_t began = clock_milliseconds();
    Setup terrain;
    clear_units(position, &terrain);
    Random random = {random_mix(request->seed) + request->side};
    uint64_t limit =
        request->nodes && request->nodes < DEFAULT_NODES ? request->nodes : DEFAULT_NODES;
    int least = INT_MAX;
    for (uint64_t nodes = 0; nodes < limit; nodes += NODES_PER_FORMATION) {
        Formation formation;
        if (!formation_random(&terrain, position->rules, request->side, &random, &formation))
            continue;
        Setup placed = terrain;
        Map map;
        Position deployed;
        formation_place(&formation, &placed);
        position_init(&deployed, &map, &placed, position->rules);
        int faults = formation_faults(&deployed, request->side);
        if (faults < least) {
            least = faults;
            *setup = placed;
        }
        if ((request->stop && *request->stop) ||
            (request->has_move_time && clock_milliseconds() - began >= request->move_time_ms))
            break;
    }
    return least < INT_MAX || error_set(error, "%s's half has no room for %d units that are online",
                                        side_title(request->side), ARMY_UNITS);
}
