#include "search/budget.h"

#include "src/base/clock.h"

enum {
    NODES_BETWEEN_CHECKS = 32,
    TURNS_EXPECTED = 28, /* of the mover's, for which a clock has to last */
    MOST_OVER_USUAL = 3,
    WINDING_UP_US = 300
};

static const int64_t LONGEST_MS = (int64_t)1 << 40;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t microseconds(int64_t ms) {
    return ms < 0 ? 0 : least(ms, LONGEST_MS) * 1000;
}

static void allot_clock(Budget *budget, const SearchLimits *limits, int64_t overhead_ms) {
    int64_t left = microseconds(limits->clock_ms) - microseconds(overhead_ms);
    left = left < 0 ? 0 : left;
    int64_t turns =
        limits->turns_to_go > 0 ? least(limits->turns_to_go, TURNS_EXPECTED) : TURNS_EXPECTED;
    /* A reserve stays on the clock, for the moments when the machine is busy with other things. */
    int64_t safe = turns == 1 ? left * 3 / 4 : left / 3;
    budget->usual_us = least(left / turns + microseconds(limits->increment_ms) * 3 / 5, safe);
    budget->most_us = least(budget->usual_us * MOST_OVER_USUAL, safe);
}

void budget_init(Budget *budget, const SearchLimits *limits, int64_t overhead_ms,
                 SearchSignals *signals) {
    int64_t now = clock_microseconds();
    *budget = (Budget){.signals = signals,
                       .depth = limits->depth ? limits->depth : MAX_DEPTH,
                       .node_limit = limits->nodes,
                       .usual_us = -1,
                       .most_us = -1,
                       .created_us = now,
                       .started_us = now};
    if (limits->has_clock)
        allot_clock(budget, limits, overhead_ms);
    if (limits->has_move_time) {
        int64_t time = microseconds(limits->move_time_ms);
        time -= least(time, WINDING_UP_US);
        budget->most_us = limits->has_clock ? least(budget->most_us, time) : time;
    }
}

void budget_cap_nodes(Budget *budget, uint64_t nodes) {
    if (!budget->node_limit || nodes < budget->node_limit)
        budget->node_limit = nodes;
}

static bool is_pondering(Budget *budget) {
    bool pondering = atomic_load(&budget->signals->pondering);
    if (pondering)
        budget->started_us = clock_microseconds();
    return pondering;
}

static bool has_passed(const Budget *budget, int64_t limit_us) {
    return limit_us >= 0 && clock_microseconds() - budget->started_us >= limit_us;
}

int budget_spend(Budget *budget, int nodes) {
    uint64_t total = atomic_fetch_add(&budget->nodes, (uint64_t)nodes) + (uint64_t)nodes;
    bool limited = !is_pondering(budget);
    uint64_t limit = limited ? budget->node_limit : 0;
    if (budget->signals->stop || (limit && total >= limit) ||
        (limited && has_passed(budget, budget->most_us)))
        budget->spent = true;
    if (budget->spent)
        return 0;
    return limit && limit - total < NODES_BETWEEN_CHECKS ? (int)(limit - total)
                                                         : NODES_BETWEEN_CHECKS;
}

bool budget_allows(Budget *budget, int depth, int difficulty) {
    if (budget->spent || depth > MAX_DEPTH)
        return false;
    if (is_pondering(budget))
        return true;
    int64_t share = budget->usual_us < 0 ? -1 : budget->usual_us * difficulty / USUAL_DIFFICULTY;
    return depth <= budget->depth && (depth == 1 || !has_passed(budget, share));
}

int64_t budget_elapsed_ms(const Budget *budget) {
    return (clock_microseconds() - budget->created_us) / 1000;
}
