#include "search/timeman.h"

#include "src/platform/clock.h"
#include "src/platform/thread.h"

enum { NODES_BETWEEN_CHECKS = 8, WINDING_UP_US = 300 };

static const int64_t LONGEST_MS = (int64_t)1 << 40;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t microseconds(int64_t ms) {
    return ms < 0 ? 0 : least(ms, LONGEST_MS) * 1000;
}

static void allot_clock(TimeManager *timeman, const SearchLimits *limits, int64_t overhead_ms) {
    int64_t left = microseconds(limits->clock_ms) - microseconds(overhead_ms);
    left = left < 0 ? 0 : left;
    int64_t turns =
        limits->turns_to_go > 0 ? least(limits->turns_to_go, TURNS_EXPECTED) : TURNS_EXPECTED;
    /* A reserve stays on the clock, for the moments when the machine is busy with other things. */
    int64_t safe = turns == 1 ? left * 3 / 4 : left / 3;
    timeman->usual_us =
        least(left / turns + microseconds(limits->increment_ms) * INCREMENT_SHARE / 100, safe);
    timeman->most_us = least(timeman->usual_us * MOST_OVER_USUAL, safe);
}

/* A search for a win, with no other limit, gives up after a second or a few. */
static int last_depth(const SearchLimits *limits) {
    enum { LEAST_MATE_DEPTH = 9, DEEPEST_MATE = 3 };
    if (limits->depth)
        return limits->depth;
    bool only_mate = limits->mate && !limits->nodes && !limits->has_move_time && !limits->has_clock;
    return only_mate ? LEAST_MATE_DEPTH + int_min(limits->mate, DEEPEST_MATE) : MAX_DEPTH;
}

void timeman_init(TimeManager *timeman, const SearchLimits *limits, int64_t overhead_ms,
                  SearchSignals *signals) {
    int64_t now = clock_microseconds();
    *timeman = (TimeManager){.signals = signals,
                             .depth = last_depth(limits),
                             .node_limit = limits->nodes,
                             .usual_us = -1,
                             .most_us = -1,
                             .created_us = now,
                             .started_us = now};
    if (limits->has_clock)
        allot_clock(timeman, limits, overhead_ms);
    if (limits->has_move_time) {
        int64_t time = microseconds(limits->move_time_ms);
        time -= least(time, WINDING_UP_US);
        timeman->most_us = limits->has_clock ? least(timeman->most_us, time) : time;
    }
}

static uint64_t lower_limit(uint64_t limit, uint64_t other) {
    return other && other < limit ? other : limit;
}

uint64_t timeman_most_nodes(const TimeManager *timeman) {
    return lower_limit(lower_limit(UINT64_MAX, timeman->node_cap), timeman->node_limit);
}

static bool is_pondering(TimeManager *timeman) {
    bool pondering = atomic_load(&timeman->signals->pondering);
    if (pondering) {
        timeman->started_us = clock_microseconds();
        timeman->pondered_nodes = timeman->nodes;
    }
    return pondering;
}

static bool has_passed(const TimeManager *timeman, int64_t limit_us) {
    return limit_us >= 0 && clock_microseconds() - timeman->started_us >= limit_us;
}

int timeman_spend(TimeManager *timeman, int nodes) {
    thread_yield();
    uint64_t total = atomic_fetch_add(&timeman->nodes, (uint64_t)nodes) + (uint64_t)nodes;
    bool limited = !is_pondering(timeman);
    uint64_t limit = lower_limit(UINT64_MAX, timeman->node_cap);
    if (limited && timeman->node_limit)
        limit = lower_limit(limit, timeman->pondered_nodes + timeman->node_limit);
    if (timeman->signals->stop || total >= limit ||
        (limited && has_passed(timeman, timeman->most_us)))
        timeman->spent = true;
    return timeman->spent ? 0 : (int)lower_limit(NODES_BETWEEN_CHECKS, limit - total);
}

bool timeman_allows(TimeManager *timeman, int depth, int difficulty) {
    if (timeman->spent || depth > MAX_DEPTH)
        return false;
    if (is_pondering(timeman))
        return true;
    int64_t share = timeman->usual_us < 0 ? -1 : timeman->usual_us * difficulty / USUAL_DIFFICULTY;
    return depth <= timeman->depth && (depth == 1 || !has_passed(timeman, share));
}

int64_t timeman_elapsed_ms(const TimeManager *timeman) {
    return (clock_microseconds() - timeman->created_us) / 1000;
}
