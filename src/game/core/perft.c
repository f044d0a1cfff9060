#include "src/game/core/perft.h"

#include "src/game/core/movement.h"
#include "src/game/core/play.h"

uint64_t perft_count(const Position *position, int depth, const atomic_bool *stop) {
    if (depth <= 1)
        return depth ? (uint64_t)movement_count_actions(position) : 1;
    if (stop && atomic_load_explicit(stop, memory_order_relaxed))
        return 0;
    ActionList list;
    movement_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++) {
        Position child;
        position_copy(&child, position);
        play_action(&child, list.actions[index]);
        total += perft_count(&child, depth - 1, stop);
    }
    return total;
}
