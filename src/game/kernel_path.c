#include "src/game/kernel.h"

#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/game/network.h"
#include "src/perft/walk.h"

static uint64_t perft_count(const Position *position, int depth, const void *unused) {
    (void)unused;
    return walk_count(position, depth, &(PerftParams){0});
}

const GameKernel *game_kernel_here(void) {
    static const GameKernel kernel = {
        .play = make_action,
        .list_actions = movegen_list_actions,
        .assess_combat = combat_assess,
        .rebuild_network = network_rebuild,
        .lit_squares = network_lit_squares,
        .perft = perft_count,
    };
    return &kernel;
}
