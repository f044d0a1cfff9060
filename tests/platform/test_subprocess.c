/* tests/client/test_lifetime.c checks that nothing outlives its parent. */
#include "src/base/text.h"
#include "src/platform/subprocess.h"
#include "src/platform/thread.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Text output, errors;
    Error ending;
} Run;

/* The input is closed once that much output has come. */
static Run run_to_end(const SubprocessSpec *spec, Span input) {
    Run run = {0};
    Subprocess *process = subprocess_start(spec, &run.ending);
    ck_assert_msg(process, "%s", run.ending.message);
    subprocess_send(process, input);
    Span bytes;
    for (SubprocessEvent event;
         (event = subprocess_wait(process, CLOCK_NEVER, &bytes)) != SUBPROCESS_EXITED;) {
        text_append_span(event == SUBPROCESS_OUTPUT ? &run.output : &run.errors, bytes);
        if (run.output.length >= input.length)
            subprocess_close_input(process);
    }
    subprocess_describe_exit(process, &run.ending);
    subprocess_destroy(process);
    return run;
}

static void expect_run(const SubprocessSpec *spec, Span input, const char *output,
                       const char *errors, const char *ending) {
    Run run = run_to_end(spec, input);
    ck_assert_msg(strcmp(text_string(&run.output), output) == 0, "%.200s",
                  text_string(&run.output));
    ck_assert_str_eq(text_string(&run.errors), errors);
    expect_contains(run.ending.message, ending);
    text_destroy(&run.output);
    text_destroy(&run.errors);
}

START_TEST(a_program_gets_its_folder_and_variables) {
    SubprocessSpec spec = {ARGUMENTS("sh", "-c", "pwd; echo $A$1 >&2; exit 3", "sh", "b c"), "/",
                           .variables = ARGUMENTS("A=early", "A=late"), .variable_count = 2};
    expect_run(&spec, span_of(""), "/\n", "lateb c\n", "exited with status 3");
    spec.arguments = ARGUMENTS("sh", "-c", "kill -9 $$");
    expect_run(&spec, span_of(""), "", "", "was killed by signal 9");
#ifdef __linux__
    spec = (SubprocessSpec){ARGUMENTS("nproc"), .pinned = true, .processor = 1001};
    expect_run(&spec, span_of(""), "1\n", "", "status 0");
#endif
}

START_TEST(more_than_a_pipe_holds_goes_both_ways) {
    Text input = {0};
    text_printf(&input, "%*s", MEBIBYTE, "end");
    expect_run(&(SubprocessSpec){.arguments = ARGUMENTS("cat")}, text_span(&input), input.bytes, "",
               "status 0");
    text_destroy(&input);
}

START_TEST(a_failed_start_names_its_cause) {
    Error error;
    ck_assert(
        !subprocess_start(&(SubprocessSpec){.arguments = ARGUMENTS("no-such-engine")}, &error));
    ck_assert_str_eq(error.message, "no-such-engine: no such program");
    ck_assert(!subprocess_start(&(SubprocessSpec){.arguments = ARGUMENTS("./LICENSE")}, &error));
    ck_assert_str_eq(error.message, "./LICENSE: Permission denied");
}

START_TEST(waits_end_at_their_deadlines) {
    Subprocess *process =
        subprocess_start(&(SubprocessSpec){.arguments = ARGUMENTS("cat")}, &(Error){{0}});
    int64_t deadline = clock_milliseconds() + 20;
    ck_assert_int_eq(subprocess_wait(process, deadline, &(Span){0}), SUBPROCESS_TIMEOUT);
    ck_assert_int_ge(clock_milliseconds(), deadline);
    subprocess_destroy(process);

    Mutex mutex;
    Condition condition;
    mutex_init(&mutex);
    condition_init(&condition);
    mutex_lock(&mutex);
    deadline = clock_milliseconds() + 20;
    while (condition_wait(&condition, &mutex, deadline))
        continue;
    ck_assert_int_ge(clock_milliseconds(), deadline);
    mutex_unlock(&mutex);
    condition_destroy(&condition);
    mutex_destroy(&mutex);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("subprocess");
    tcase_add_test(tests, a_program_gets_its_folder_and_variables);
    tcase_add_test(tests, more_than_a_pipe_holds_goes_both_ways);
    tcase_add_test(tests, a_failed_start_names_its_cause);
    tcase_add_test(tests, waits_end_at_their_deadlines);
    Suite *suite = suite_create("subprocess");
    suite_add_tcase(suite, tests);
    return suite;
}
