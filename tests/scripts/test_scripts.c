/* scripts/run and scripts/test, in a toy checkout with a mock apt; see sandbox.sh. */
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <string.h>

#define RUN "'my checkout/scripts/run' "
#define TEST "'my checkout/scripts/test' "
#define OLD_PROGRAM                                                                                \
    "cd 'my checkout'; mkdir -p build/debug/tests/toy; "                                           \
    "cp tests/toy/test_broken.c build/debug/tests/toy/test_broken; "                               \
    "touch -t 200001010000 build/debug/tests/toy/test_broken; cd ..; "

enum { TOY_ENGINE_STATUS = 7 };

static const struct {
    const char *command;
    int status;
    const char *output;
    const char *in_errors;
} RUNS[] = {
    {"echo uci | " RUN "'a b' ''", TOY_ENGINE_STATUS, "<a b><>uci\n", "compiling"},
    {"echo here >note; " RUN, TOY_ENGINE_STATUS, "<>here\n", ""},
    {"ln -s 'my checkout/scripts/run' link; ./link x", TOY_ENGINE_STATUS, "<x>", ""},
    {"cd my*/scripts; ./run x", TOY_ENGINE_STATUS, "<x>", ""},
    {"rm jansson; echo uci | " RUN, TOY_ENGINE_STATUS, "<>uci\n", "recommends libjansson-dev\n"},
    {"rm jansson; " RUN, TOY_ENGINE_STATUS, "<>", "sudo was used"},
    {"rm jansson bin/sudo; echo 'echo 0' >bin/id; " RUN, TOY_ENGINE_STATUS, "<>", "apt-get"},
    {"rm jansson bin/sudo; " RUN, 1, "", "try again:\n  libjansson-dev\n"},
    {"rm jansson bin/apt-get; " RUN, 1, "", "try again:\n  libjansson-dev\n"},
    {"rm jansson; echo 'exit 100' >bin/apt-get; " RUN, 1, "", "try again:\n  libjansson-dev\n"},
    {"rm ncursesw bin/apt-get; " RUN, TOY_ENGINE_STATUS, "<>", ""},
    {"rm ncursesw; " RUN "play -h", TOY_ENGINE_STATUS, "play<-h>", "recommends libncurses-dev\n"},
    {"rm jansson bin/apt-get; " RUN, 1, "", "brew install jansson\n"},
    {"rm bin/npm; " RUN "web --port 1", TOY_ENGINE_STATUS, "web<--port><1>", "recommends npm\n"},
    {"rm my*/marengo.c; " RUN, 2, "", "marengo"},
};

static const struct {
    const char *command;
    int status;
    const char *last_line;
} TESTS[] = {
    {TEST "toy/test_passes", 0, "3 passed, 0 failed\n"},
    {TEST "toy/test_passes toy/test_fails", 1, "4 passed, 2 failed\n"},
    {TEST "toy/test_leaks", 1, "3 passed, 1 failed\n"},
    {TEST "toy/test_crashes", 1, "0 passed, 1 failed\n"},
    {TEST "toy/test_silent", 1, "0 passed, 1 failed\n"},
    /* The build fails, and so does the program. */
    {OLD_PROGRAM TEST "toy/test_broken", 1, "0 passed, 2 failed\n"},
    {TEST, 1, "7 passed, 7 failed\n"},
    {TEST "nothing", 2, ""},
};

static Process *run_in_sandbox(const char *command, int status) {
    Process *process = PROCESS_START("tests/scripts/sandbox.sh", command);
    int found = process_finish(process);
    ck_assert_msg(found == status, "%s: status %d\n%s", command, found, process_errors(process));
    return process;
}

static const char *last_line(const char *text) {
    for (const char *end; (end = strchr(text, '\n')) && end[1];)
        text = end + 1;
    return text;
}

START_TEST(run_leaves_input_and_output_to_the_engine) {
    Process *process = run_in_sandbox(RUNS[_i].command, RUNS[_i].status);
    ck_assert_str_eq(process_output(process), RUNS[_i].output);
    ck_assert_msg(strstr(process_errors(process), RUNS[_i].in_errors), "%s",
                  process_errors(process));
    process_destroy(process);
}
END_TEST

START_TEST(test_counts_every_kind_of_failure) {
    Process *process = run_in_sandbox(TESTS[_i].command, TESTS[_i].status);
    ck_assert_str_eq(last_line(process_output(process)), TESTS[_i].last_line);
    process_destroy(process);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("scripts");
    TCase *cases = tcase_create("run and test");
    tcase_set_timeout(cases, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(cases, run_leaves_input_and_output_to_the_engine, 0,
                        sizeof RUNS / sizeof *RUNS);
    tcase_add_loop_test(cases, test_counts_every_kind_of_failure, 0, sizeof TESTS / sizeof *TESTS);
    suite_add_tcase(suite, cases);
    return suite;
}
