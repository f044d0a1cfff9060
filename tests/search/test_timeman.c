/* How a clock is shared out. Nothing here waits for time to pass. */
#include "search/timeman.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

static const SearchLimits CLOCKS[] = {
    {.has_clock = true, .clock_ms = 60000},
    {.has_clock = true, .clock_ms = 40, .increment_ms = 5000},
    {.has_clock = true, .clock_ms = 1000, .turns_to_go = 1},
    {.has_clock = true, .clock_ms = INT64_MAX, .increment_ms = INT64_MAX},
    {.has_clock = true, .clock_ms = 100, .has_move_time = true, .move_time_ms = 9000},
};

START_TEST(a_turn_never_gets_the_whole_clock) {
    enum { OVERHEAD_MS = 10 };
    TimeManager timeman;
    timeman_init(&timeman, &CLOCKS[_i], OVERHEAD_MS, &(SearchSignals){false, false});
    ck_assert_int_gt(timeman.usual_us, 0);
    ck_assert_int_le(timeman.usual_us, timeman.most_us);
    ck_assert_int_lt(timeman.most_us / 1000, CLOCKS[_i].clock_ms - OVERHEAD_MS);
}
END_TEST

START_TEST(a_hard_turn_goes_on_where_a_usual_one_stops) {
    TimeManager timeman;
    SearchSignals signals = {false, false};
    timeman_init(&timeman, &(SearchLimits){.has_clock = true, .clock_ms = 1000000000}, 0, &signals);
    timeman.started_us -= timeman.usual_us * 3 / 2;
    ck_assert(!timeman_allows(&timeman, 2, USUAL_DIFFICULTY));
    ck_assert(timeman_allows(&timeman, 2, 2 * USUAL_DIFFICULTY));
}
END_TEST

START_TEST(no_limit_applies_while_pondering) {
    TimeManager timeman;
    SearchSignals signals = {false, true};
    timeman_init(&timeman, &(SearchLimits){.nodes = 5, .has_clock = true, .clock_ms = -3}, 0,
                 &signals);
    ck_assert_int_gt(timeman_spend(&timeman, 100), 0);
    signals.pondering = false;
    ck_assert_int_eq(timeman_spend(&timeman, 1), 0);
}
END_TEST

START_TEST(nodes_count_from_the_end_of_pondering_but_a_levels_cap_does_not) {
    TimeManager timeman;
    SearchSignals signals = {false, true};
    timeman_init(&timeman, &(SearchLimits){.nodes = 5}, 0, &signals);
    timeman_spend(&timeman, 100);
    signals.pondering = false;
    ck_assert_int_eq(timeman_spend(&timeman, 1), 4);
    signals.pondering = true;
    timeman.node_cap = 110;
    ck_assert_int_eq(timeman_spend(&timeman, 9), 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("timeman");
    TCase *cases = tcase_create("timeman");
    tcase_add_loop_test(cases, a_turn_never_gets_the_whole_clock, 0, CASES(CLOCKS));
    tcase_add_test(cases, a_hard_turn_goes_on_where_a_usual_one_stops);
    tcase_add_test(cases, no_limit_applies_while_pondering);
    tcase_add_test(cases, nodes_count_from_the_end_of_pondering_but_a_levels_cap_does_not);
    suite_add_tcase(suite, cases);
    return suite;
}
