#include "src/perft/walk.h"

#include "src/base/random.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "src/perft/bulk.h"
#include "src/platform/thread.h"

static uint64_t count_from(const Position *position, uint64_t key, int depth,
                           const PerftParams *params);

static uint64_t count_after(const Position *position, uint64_t key, Action action, int depth,
                            const PerftParams *params) {
    Position child;
    position_copy(&child, position);
    make_action(&child, action);
    if (params->table) {
        uint64_t change = position_key_change(position, action);
        key = change ? key + change : position_key(&child);
    }
    return count_from(&child, key, depth - 1, params);
}

static uint64_t slot_key(uint64_t key, int depth) {
    return key ^ random_mix(depth * (UINT64_C(1) << 32));
}

/* Most moves lead where another order of the same moves has been. So their keys are worked out
 * without playing them, and all their slots are fetched before the first is read. Removes the
 * actions whose counts the table has from the list, and returns the sum of those. */
static uint64_t take_known(const Position *position, uint64_t key, int depth, PerftTable *table,
                           ActionList *list) {
    uint64_t keys[MAX_ACTIONS];
    for (int index = 0; index < list->count; index++) {
        uint64_t change = position_key_change(position, list->actions[index]);
        keys[index] = change ? slot_key(key + change, depth - 1) : 0;
        perft_table_prefetch(table, keys[index]);
    }
    uint64_t total = 0;
    int kept = 0;
    for (int index = 0; index < list->count; index++) {
        uint64_t count = 0;
        if (keys[index] && perft_table_probe(table, keys[index], &count))
            total = perft_add(total, count);
        else
            list->actions[kept++] = list->actions[index];
    }
    list->count = kept;
    return total;
}

static uint64_t count_children(const Position *position, uint64_t key, int depth,
                               const PerftParams *params) {
    if (depth == 2)
        return bulk_count(position);
    ActionList list;
    movegen_list_actions(position, &list);
    uint64_t total = params->table ? take_known(position, key, depth, params->table, &list) : 0;
    for (int index = 0; index < list.count && total != PERFT_OVERFLOW; index++)
        total = perft_add(total, count_after(position, key, list.actions[index], depth, params));
    return total;
}

/* The key is the position's, if there is a table. */
static uint64_t count_from(const Position *position, uint64_t key, int depth,
                           const PerftParams *params) {
    if (depth <= 1)
        return depth ? (uint64_t)movegen_count_actions(position) : 1;
    thread_yield();
    /* The outcome is no part of the key. */
    if (perft_stopped(params) || outcome_is_over(position->outcome))
        return 0;
    if (!params->table)
        return count_children(position, key, depth, params);
    uint64_t count = 0;
    if (perft_table_probe(params->table, slot_key(key, depth), &count))
        return count;
    count = count_children(position, key, depth, params);
    if (!perft_stopped(params))
        perft_table_store(params->table, slot_key(key, depth), count);
    return count;
}

uint64_t walk_count(const Position *position, int depth, const PerftParams *params) {
    return count_from(position, params->table ? position_key(position) : 0, depth, params);
}

/* Nothing reads a leaf, so the compiler could otherwise leave it unplayed. */
static inline void keep(const Position *leaf) {
    __asm__ volatile("" : : "r"(leaf) : "memory");
}

static int play_moves(const Position *position, int unit) {
    Side side = position->turn.side;
    Square from = army_square(&position->armies[side], unit);
    Window destinations = movegen_destinations(position, side, unit);
    Lifted lifted;
    make_lift(position, unit, &lifted);
    FOR_EACH_BIT (cell, destinations) {
        Position leaf;
        make_drop(&lifted, window_square(from, cell), &leaf);
        keep(&leaf);
    }
    return bits_count(destinations);
}

static int play_end(const Position *position, int target) {
    Position leaf;
    position_copy(&leaf, position);
    make_end_turn(&leaf, target);
    keep(&leaf);
    return 1;
}

/* The last level needs no list: it names units by their numbers, as the search does. */
static int play_leaves(const Position *position) {
    if (outcome_is_over(position->outcome))
        return 0;
    int count = 0;
    FOR_EACH_BIT (unit, movegen_ready(position))
        count += play_moves(position, unit);
    if (position->turn.must_retreat != NO_SQUARE)
        return count;
    FOR_EACH_BIT (target, movegen_targets(position))
        count += play_end(position, target);
    return count + play_end(position, NO_UNIT);
}

uint64_t walk_playing_leaves(const Position *position, int depth) {
    if (depth <= 1)
        return depth ? (uint64_t)play_leaves(position) : 1;
    ActionList list;
    movegen_list_actions(position, &list);
    uint64_t total = 0;
    for (int index = 0; index < list.count; index++) {
        Position child;
        position_copy(&child, position);
        make_action(&child, list.actions[index]);
        total = perft_add(total, walk_playing_leaves(&child, depth - 1));
    }
    return total;
}
