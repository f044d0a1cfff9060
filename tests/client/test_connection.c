#include "tests/client/start.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <unistd.h>

static void expect_line(EngineConnection *connection, const char *expected) {
    ck_assert_pstr_eq(connection_receive(connection, patiently()), expected);
}

static void expect_crash(EngineConnection *connection, const char *reason) {
    expect_line(connection, NULL);
    ck_assert_int_eq(connection->fault, FAULT_CRASH);
    expect_contains(connection->reason.message, reason);
    connection_destroy(connection, 0);
}

static void send_long_line(EngineConnection *connection, int length) {
    Text line = {0};
    text_printf(&line, "%0*d", length, 0);
    connection_send(connection, text_string(&line));
    text_destroy(&line);
}

START_TEST(odd_bytes_do_not_hide_a_line_or_cut_it_short) {
    EngineConnection connection =
        start((Launch){.command = "printf '\\357\\273\\277 a \\r\\n\\nb\\0c\\nunfinished'"});
    expect_line(&connection, "a");
    expect_line(&connection, "");
    expect_line(&connection, "b?c");
    expect_crash(&connection, "exited with status 0");
}

START_TEST(an_engine_that_stops_reading_cannot_block_us) {
    EngineConnection connection = start((Launch){.command = "sleep 300"});
    send_long_line(&connection, 2 * MEBIBYTE);
    int64_t deadline = clock_milliseconds() + 50;
    ck_assert_ptr_null(connection_receive(&connection, deadline));
    ck_assert_int_ge(clock_milliseconds(), deadline);
    ck_assert_int_eq(connection.fault, FAULT_NONE);
    connection_destroy(&connection, 0);
}

START_TEST(a_line_longer_than_the_pipes_gets_through) {
    EngineConnection connection = start((Launch){.command = "cat"});
    send_long_line(&connection, MEBIBYTE);
    const char *line = connection_receive(&connection, patiently());
    ck_assert_ptr_nonnull(line);
    ck_assert_uint_eq(strspn(line, "0"), MEBIBYTE);
    connection_destroy(&connection, 0);
}

START_TEST(writing_to_a_dead_engine_raises_no_signal) {
    EngineConnection connection = start((Launch){.command = "sh -c 'exec <&-; echo deaf; exit 7'"});
    expect_line(&connection, "deaf");
    connection_send(&connection, "uci");
    expect_crash(&connection, "exited with status 7");
}

static void keep_line(void *log, LogChannel channel, const char *line) {
    text_printf(log, "%c%s\n", (char)channel, line);
}

START_TEST(the_log_hears_all_three_streams) {
    Text log = {0};
    EngineConnection connection =
        start((Launch){.command = "sh -c 'read a; echo $a$a; read b; printf bye >&2'"});
    connection.log = (ClientLog){keep_line, &log};
    connection_send(&connection, "ho");
    expect_line(&connection, "hoho");
    connection_send(&connection, "end");
    expect_crash(&connection, "after writing: bye");
    ck_assert_str_eq(text_string(&log), "<ho\n>hoho\n<end\n!bye\n");
    text_destroy(&log);
}

START_TEST(the_engine_gets_its_arguments_folder_and_variables) {
    setenv("KEPT", "ours", 1);
    setenv("REPLACED", "ours", 1);
    const char *variables[] = {"REPLACED=first", "REPLACED=a $b"};
    EngineConnection connection = start(
        (Launch){"sh -c", "'echo \"$KEPT,$REPLACED\"; pwd'", "/", variables, .variable_count = 2});
    expect_line(&connection, "ours,a $b");
    expect_line(&connection, "/");
    connection_destroy(&connection, 0);
}

START_TEST(a_file_is_one_word_whatever_its_name) {
    char path[] = "/tmp/it's an \"engine\" XXXXXX";
    close(mkstemp(path));
    unlink(path);
    char *engine = realpath(FAKE_ENGINE, NULL);
    ck_assert_int_eq(symlink(engine, path), 0);
    EngineConnection connection = start((Launch){.command = path});
    unlink(path);
    free(engine);
    connection_send(&connection, "isready");
    expect_line(&connection, "readyok");
    connection_destroy(&connection, 0);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("connection");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_test(tests, odd_bytes_do_not_hide_a_line_or_cut_it_short);
    tcase_add_test(tests, an_engine_that_stops_reading_cannot_block_us);
    tcase_add_test(tests, a_line_longer_than_the_pipes_gets_through);
    tcase_add_test(tests, writing_to_a_dead_engine_raises_no_signal);
    tcase_add_test(tests, the_log_hears_all_three_streams);
    tcase_add_test(tests, the_engine_gets_its_arguments_folder_and_variables);
    tcase_add_test(tests, a_file_is_one_word_whatever_its_name);
    Suite *suite = suite_create("connection");
    suite_add_tcase(suite, tests);
    return suite;
}
