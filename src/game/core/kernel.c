#include "src/game/kernel.h"

#include "src/game/core/movement.h"
#include "src/game/core/network.h"
#include "src/game/core/play.h"

const GameKernel *game_kernel_here(void) {
    static const GameKernel kernel = {
        .play = play_action,
        .list_actions = movement_list_actions,
        .assess_combat = combat_assess,
        .rebuild_network = network_rebuild,
        .lit_squares = network_lit_squares,
        .perft = perft_count,
        .perft_playing_leaves = perft_playing_leaves,
    };
    return &kernel;
}
