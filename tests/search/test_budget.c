/* How a clock is shared out. Nothing here waits for time to pass. */
#include "search/budget.h"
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
    Budget budget;
    budget_init(&budget, &CLOCKS[_i], OVERHEAD_MS, &(SearchSignals){false, false});
    ck_assert_int_gt(budget.usual_us, 0);
    ck_assert_int_le(budget.usual_us, budget.most_us);
    ck_assert_int_lt(budget.most_us / 1000, CLOCKS[_i].clock_ms - OVERHEAD_MS);
}
END_TEST

START_TEST(a_hard_turn_goes_on_where_a_usual_one_stops) {
    Budget budget;
    SearchSignals signals = {false, false};
    budget_init(&budget, &(SearchLimits){.has_clock = true, .clock_ms = 1000000000}, 0, &signals);
    budget.started_us -= budget.usual_us * 3 / 2;
    ck_assert(!budget_allows(&budget, 2, USUAL_DIFFICULTY));
    ck_assert(budget_allows(&budget, 2, 2 * USUAL_DIFFICULTY));
}
END_TEST

START_TEST(no_limit_applies_while_pondering) {
    Budget budget;
    SearchSignals signals = {false, true};
    budget_init(&budget, &(SearchLimits){.nodes = 5, .has_clock = true, .clock_ms = -3}, 0,
                &signals);
    ck_assert_int_gt(budget_spend(&budget, 100), 0);
    signals.pondering = false;
    ck_assert_int_eq(budget_spend(&budget, 1), 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("budget");
    TCase *cases = tcase_create("budget");
    tcase_add_loop_test(cases, a_turn_never_gets_the_whole_clock, 0, CASES(CLOCKS));
    tcase_add_test(cases, a_hard_turn_goes_on_where_a_usual_one_stops);
    tcase_add_test(cases, no_limit_applies_while_pondering);
    suite_add_tcase(suite, cases);
    return suite;
}
