#include "src/base/version.h"
#include "tests/protocol/engine.h"

#include <string.h>

enum { MAX_WORDS = 6 };

static const struct {
    const char *words[MAX_WORDS];
    const char *output; /* its opening */
} GOOD[] = {
    {{ENGINE_PATH, "--version"}, "Marengo " MARENGO_VERSION "\n"},
    {{ENGINE_PATH, "--help"}, "Usage: marengo "},
    {{ENGINE_PATH, "perft", "2"}, "1: 138\n2: 17513\nok\n"},
    {{ENGINE_PATH, "--rules", "debord", "perft", "2"}, "1: 123\n2: 14231\nok\n"},
    {{ENGINE_PATH, "perft", "1", "--house-rules=ride-through-cover=off"}, "1: 123\nok\n"},
};

START_TEST(a_command_prints_and_exits) {
    Process *process = process_start(GOOD[_i].words);
    ck_assert_int_eq(process_wait(process), 0);
    ASSERT_STARTS(process_output(process), GOOD[_i].output);
    ck_assert_str_eq(process_errors(process), "");
    process_destroy(process);
}

static const struct {
    const char *words[MAX_WORDS];
    const char *complaint;
} BAD[] = {
    {{ENGINE_PATH, "--colour"}, "marengo: no such option: --colour\n"},
    {{ENGINE_PATH, "-vx"}, "marengo: no such option: -v\n"},
    {{ENGINE_PATH, "--rules"}, "marengo: --rules needs a value\n"},
    {{ENGINE_PATH, "--rules", "chess"}, "marengo: --rules: "},
    {{ENGINE_PATH, "--house-rules", "flying=on"}, "marengo: --house-rules: "},
    {{ENGINE_PATH, "perft"}, "marengo: perft takes a depth"},
    {{ENGINE_PATH, "perft", "65"}, "marengo: perft takes a depth"},
    {{ENGINE_PATH, "bench", "3"}, "marengo: unexpected argument: 3\n"},
    {{ENGINE_PATH, "castle"}, "marengo: unknown command: castle\n"},
};

START_TEST(a_mistake_gets_the_usage) {
    Process *process = process_start(BAD[_i].words);
    ck_assert_int_eq(process_wait(process), 2);
    ck_assert_str_eq(process_output(process), "");
    ASSERT_STARTS(process_errors(process), BAD[_i].complaint);
    ck_assert(strstr(process_errors(process), "\nUsage: marengo "));
    process_destroy(process);
}

START_TEST(flags_become_the_defaults_of_options) {
    Process *process =
        PROCESS_START(ENGINE_PATH, "--house-rules", "networks=off", "--rules", "debord");
    process_send(process, "uci\nrules");
    process_read_until(process, "option name Rules type combo default debord ");
    process_read_until(process, "option name HouseRules type string default networks=off");
    process_read_until(process, "rule networks=off");
    process_read_until(process, "rule relays-support=on");
    ck_assert_int_eq(process_finish(process), 0);
    process_destroy(process);
}

START_TEST(a_full_disk_is_a_failure) {
    Process *process = PROCESS_START("sh", "-c", "\"$0\" perft 1 >/dev/full", ENGINE_PATH);
    ck_assert_int_eq(process_wait(process), 1);
    ASSERT_STARTS(process_errors(process), "marengo: the output: ");
    process_destroy(process);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol command line");
    TCase *tests = tcase_create("command line");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(tests, a_command_prints_and_exits, 0, COUNT(GOOD));
    tcase_add_loop_test(tests, a_mistake_gets_the_usage, 0, COUNT(BAD));
    tcase_add_test(tests, flags_become_the_defaults_of_options);
    tcase_add_test(tests, a_full_disk_is_a_failure);
    suite_add_tcase(suite, tests);
    return suite;
}
