#include "src/game/kernel.h"

#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/game/network.h"

const GameKernel *game_kernel_here(void) {
    static const GameKernel kernel = {
        .play = make_action,
        .list_actions = movegen_list_actions,
        .assess_combat = combat_assess,
        .rebuild_network = network_rebuild,
        .lit_squares = network_lit_squares,
        .perft = perft_count,
        .perft_playing_leaves = perft_playing_leaves,
    };
    return &kernel;
}
