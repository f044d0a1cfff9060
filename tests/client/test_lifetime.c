#include "tests/client/start.h"
#include "tests/support/expect.h"
#include "tools/common/uci_client.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each prints the id of a process that ignores its input, and would stay for minutes. */
static const char *const LINGERERS[] = {
    "sh -c 'trap \"\" HUP TERM; echo $$; exec sleep 300'",
    "sh -c 'sleep 300 & echo $!; wait'",
#ifdef __linux__
    "sh -c \"setsid sh -c 'sleep 300 & echo $!; wait' & wait\"",
#endif
};

enum { THREADS = 4, ROUNDS = 5 };

static pid_t read_pid(EngineConnection *connection) {
    const char *line = connection_receive(connection, patiently());
    ck_assert_ptr_nonnull(line);
    pid_t pid = (pid_t)strtol(line, NULL, 10);
    ck_assert_int_gt(pid, 1);
    return pid;
}

static bool exists(pid_t pid) {
    return !kill(pid, 0);
}

static void expect_to_go(pid_t pid) {
    for (int64_t deadline = patiently(); exists(pid); poll(NULL, 0, 2))
        ck_assert_int_lt(clock_milliseconds(), deadline);
}

START_TEST(nothing_outlives_the_connection) {
    EngineConnection connection = start((Launch){.command = LINGERERS[_i]});
    pid_t pid = read_pid(&connection);
    ck_assert(exists(pid));
    connection_destroy(&connection, 0);
    ck_assert(!exists(pid));
}

/* A second engine starts after the first, so its watchdog inherits the first one's lifeline. */
static _Noreturn void run_two_engines(const char *command, int report) {
    setpgid(0, 0);
    pid_t pids[2];
    for (int index = 0; index < 2; index++) {
        EngineConnection connection = start((Launch){.command = command});
        pids[index] = read_pid(&connection);
    }
    if (write(report, pids, sizeof pids) > 0)
        pause();
    _exit(1);
}

START_TEST(nothing_outlives_a_program_that_is_killed_with_its_group) {
    int report[2];
    ck_assert_int_eq(pipe(report), 0);
    pid_t program = fork();
    ck_assert_int_ge(program, 0);
    if (!program)
        run_two_engines(LINGERERS[_i], report[1]);
    close(report[1]);
    pid_t pids[2];
    ck_assert_int_eq(read(report[0], pids, sizeof pids), sizeof pids);
    ck_assert(exists(pids[0]) && exists(pids[1]));
    kill(-program, SIGKILL);
    waitpid(program, NULL, 0);
    expect_to_go(pids[0]);
    expect_to_go(pids[1]);
}

START_TEST(a_crash_shows_though_a_child_holds_the_pipe) {
    EngineConnection connection = start((Launch){.command = "sh -c 'sleep 300 & echo $!; exit 4'"});
    pid_t pid = read_pid(&connection);
    ck_assert_ptr_null(connection_receive(&connection, patiently()));
    ck_assert_str_eq(connection.reason.message, "exited with status 4");
    connection_destroy(&connection, 0);
    ck_assert(!exists(pid));
}

#ifdef __linux__
START_TEST(an_engine_dies_with_its_watchdog) {
    EngineConnection connection = start((Launch){.command = "sh -c 'echo $PPID; exec sleep 300'"});
    kill(read_pid(&connection), SIGKILL);
    ck_assert_ptr_null(connection_receive(&connection, patiently()));
    ck_assert_int_eq(connection.fault, FAULT_CRASH);
    connection_destroy(&connection, 0);
}
#endif

static int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static void *use_engines(void *successes) {
    for (int round = 0; round < ROUNDS; round++) {
        Error error;
        UciClient unrunnable = {.launch.command = "LICENSE"};
        UciClient client = {.launch.command = FAKE_ENGINE};
        *(int *)successes += !uci_prepare(&unrunnable, &error) && uci_prepare(&client, &error);
        uci_destroy(&unrunnable);
        uci_destroy(&client);
    }
    return NULL;
}

START_TEST(threads_leave_no_descriptor_and_no_process) {
    int before = open_descriptors();
    pthread_t threads[THREADS];
    int successes[THREADS] = {0};
    for (int index = 0; index < THREADS; index++)
        ck_assert_int_eq(pthread_create(&threads[index], NULL, use_engines, &successes[index]), 0);
    for (int index = 0; index < THREADS; index++) {
        pthread_join(threads[index], NULL);
        ck_assert_int_eq(successes[index], ROUNDS);
    }
    ck_assert_int_eq(open_descriptors(), before);
    ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

START_TEST(an_engine_inherits_only_its_standard_streams) {
    ck_assert_int_eq(dup2(STDOUT_FILENO, 9), 9);
    EngineConnection connection = start((Launch){
        .command = "sh -c 'for n in 1 3 4 5 6 7 8 9; do true >&$n && printf $n; done; echo'"});
    ck_assert_pstr_eq(connection_receive(&connection, patiently()), "1");
    connection_destroy(&connection, 0);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("lifetime");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(tests, nothing_outlives_the_connection, 0, CASES(LINGERERS));
    tcase_add_loop_test(tests, nothing_outlives_a_program_that_is_killed_with_its_group, 0,
                        CASES(LINGERERS));
    tcase_add_test(tests, a_crash_shows_though_a_child_holds_the_pipe);
#ifdef __linux__
    tcase_add_test(tests, an_engine_dies_with_its_watchdog);
#endif
    tcase_add_test(tests, threads_leave_no_descriptor_and_no_process);
    tcase_add_test(tests, an_engine_inherits_only_its_standard_streams);
    Suite *suite = suite_create("lifetime");
    suite_add_tcase(suite, tests);
    return suite;
}
