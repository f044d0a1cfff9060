/* Perft under the options that concern it. */
#include "tests/protocol/engine.h"

#include <stdlib.h>
#include <string.h>

#define EMPTY_ROW "_________________________/"
#define EMPTY_ROWS EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW

/* Each side's one unit is walled in with its arsenal, so there are few positions and many ways. */
#define PENS                                                                                       \
    "A_m___________________m_a/I_m___________________m_i/mmm___________________mmm/" EMPTY_ROW     \
        EMPTY_ROWS EMPTY_ROWS EMPTY_ROWS EMPTY_ROWS "N/M/[]/1/[]"

static const char *const SETTINGS[] = {
    "setoption name Threads value 3",
    "setoption name PerftHash value true",
    "setoption name Threads value 2\nsetoption name PerftHash value true",
};

START_TEST(the_options_change_no_line) {
    const char *commands = "go perft 2\nposition kfen " PENS "\nperft 8\ngo perft 8\ngo perft 0";
    char *plain = strdup(engine_ask("%s", commands));
    ck_assert_int_eq(count_lines(plain, "Nodes searched: "), 3);
    ck_assert_int_eq(count_lines(plain, "error"), 0);
    ck_assert_str_eq(engine_ask("position startpos\n%s\n%s", SETTINGS[_i], commands), plain);
    free(plain);
}

START_TEST(a_count_too_large_is_an_error) {
    ck_assert_str_eq(engine_ask("%s\nposition kfen " PENS, SETTINGS[_i]), "");
    const char *reply = engine_ask("perft 64");
    ck_assert_int_eq(count_lines(reply, "40: "), 1);
    ck_assert_int_eq(count_lines(reply, "error Overflow: perft "), 1);
    ck_assert_int_eq(count_lines(reply, "ok"), 0);
    ck_assert_str_eq(engine_ask("go perft 64"),
                     "error Overflow: perft 64 is 18446744073709551615 or more\n");
}

START_TEST(stop_reaches_every_thread) {
    process_send(engine(), "%s\nperft 40", SETTINGS[_i]);
    process_read_until(engine(), "2: 17513");
    process_send(engine(), "stop");
    process_read_until(engine(), "error Stopped: perft");
    ck_assert_str_eq(engine_ask("perft 2"), "1: 138\n2: 17513\nok\n");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol perft");
    TCase *tests = engine_case(suite, "options");
    tcase_add_loop_test(tests, the_options_change_no_line, 0, COUNT(SETTINGS));
    tcase_add_loop_test(tests, a_count_too_large_is_an_error, 1, COUNT(SETTINGS));
    tcase_add_loop_test(tests, stop_reaches_every_thread, 0, COUNT(SETTINGS));
    suite_add_tcase(suite, tests);
    return suite;
}
