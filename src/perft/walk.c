#include "src/perft/walk.h"

#include "src/base/random.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/perft/bulk.h"

static uint64_t count_children(const Position *position, int depth, const PerftParams *params) {
    if (depth == 2)
        return replies_count(position);
    ActionList list;
    movegen_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count && total != PERFT_OVERFLOW; index++) {
        Position child;
        position_copy(&child, position);
        make_action(&child, list.actions[index]);
        total = perft_add(total, walk_count(&child, depth - 1, params));
    }
    return total;
}

uint64_t walk_count(const Position *position, int depth, const PerftParams *params) {
    if (depth <= 1)
        return depth ? (uint64_t)movegen_count_actions(position) : 1;
    /* The outcome is no part of the key. */
    if (perft_stopped(params) || outcome_is_over(position->outcome))
        return 0;
    if (!params->table)
        return count_children(position, depth, params);
    uint64_t key = position_key(position) ^ random_mix((uint64_t)depth << 32);
    uint64_t count = 0;
    if (perft_table_probe(params->table, key, &count))
        return count;
    count = count_children(position, depth, params);
    if (!perft_stopped(params))
        perft_table_store(params->table, key, count);
    return count;
}

uint64_t walk_playing_leaves(const Position *position, int depth) {
    if (depth == 0)
        return 1;
    ActionList list;
    movegen_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++) {
        Position child;
        position_copy(&child, position);
        make_action(&child, list.actions[index]);
        /* Nothing reads a leaf, so the compiler could otherwise leave it unplayed. */
        __asm__ volatile("" : : "r"(&child) : "memory");
        if (depth > 1)
            total = perft_add(total, walk_playing_leaves(&child, depth - 1));
    }
    return depth > 1 ? total : (uint64_t)list.count;
}
