#include "src/platform/file.h"
#include "tests/client/start.h"
#include "tests/support/expect.h"

#include <stdlib.h>
#include <unistd.h>

static void expect_line(Client *client, const char *expected) {
    ck_assert_pstr_eq(client_read_line(client, patiently()), expected);
}

static void expect_fault(Client *client, ClientFault fault, const char *reason) {
    expect_contains(client_fault_reason(client), reason);
    ck_assert_int_eq(client_fault(client), fault);
    ck_assert(!client_synchronize(client, patiently()));
    ck_assert_int_eq(client_fault(client), fault);
    client_destroy(client);
}

START_TEST(the_handshake_lists_options) {
    Client *client = start_fake("");
    ck_assert_str_eq(client_engine_name(client), "Fake");
    ck_assert(client_has_option(client, "clear hash"));
    ck_assert(!client_has_option(client, "Clear"));
    client_set_option(client, "Clear Hash", NULL);
    client_set_option(client, "HouseRules", "");
    ck_assert(client_synchronize(client, patiently()));
    client_set_option(client, "Colour", "red");
    ck_assert(!client_synchronize(client, patiently()));
    expect_fault(client, FAULT_REFUSAL, "error Invalid option");
}

START_TEST(an_engine_may_list_no_options) {
    Client *client = start_fake("--plain");
    ck_assert(!client_has_option(client, "Seed"));
    client_destroy(client);
}

START_TEST(replies_may_come_in_pieces_and_with_crlf) {
    Client *clients[] = {start_fake(""), start_fake("--split --crlf")};
    BestMove best[2];
    for (int index = 0; index < 2; index++) {
        client_send(clients[index], "go nodes %d", 1);
        ck_assert(client_await_bestmove(clients[index], patiently(), &best[index]));
        ck_assert_int_eq(best[index].info.score_kind, SCORE_CENTI);
    }
    ck_assert_ptr_nonnull(strchr(best[0].actions, ','));
    ck_assert_str_eq(best[1].actions, best[0].actions);
    client_destroy(clients[0]);
    client_destroy(clients[1]);
}

START_TEST(odd_bytes_do_not_hide_a_line_or_cut_it_short) {
    Client *client =
        start((Launch){.command = "printf '\\357\\273\\277 a \\r\\n\\nb\\0c\\nunfinished'"});
    expect_line(client, "a");
    expect_line(client, "");
    expect_line(client, "b?c");
    expect_line(client, NULL);
    expect_fault(client, FAULT_CRASH, "exited with status 0");
}

static const struct {
    const char *flags;
    ClientFault fault;
    const char *reason;
} FAULTS[] = {
    {"--fault=crash", FAULT_CRASH, "exited with status 3, after writing: out of luck"},
    {"--fault=die", FAULT_CRASH, "was killed by signal 9"},
    {"--fault=close-output", FAULT_CRASH, "closed its output"},
    {"--fault=flood", FAULT_FLOOD, "over 16 MiB"},
    {"--fault=flood-stderr", FAULT_FLOOD, "over 16 MiB"},
    {"--fault=long-line", FAULT_FLOOD, "a line of over 4 MiB"},
    {"--fault=error", FAULT_REFUSAL, "answered: error I would rather not"},
};

START_TEST(each_fault_has_its_reason) {
    Client *client = start_fake(FAULTS[_i].flags);
    client_send(client, "go");
    ck_assert(!client_await_bestmove(client, CLIENT_NO_DEADLINE, &(BestMove){0}));
    expect_fault(client, FAULTS[_i].fault, FAULTS[_i].reason);
}

START_TEST(an_engine_that_stops_reading_cannot_block_us) {
    Client *client = start_fake("--fault=hang --stubborn");
    client_send(client, "go");
    client_send(client, "%*s", 2 * MEBIBYTE, "");
    ck_assert_ptr_null(client_poll_line(client, clock_milliseconds() + 10));
    ck_assert_int_eq(client_fault(client), FAULT_NONE);
    int64_t deadline = clock_milliseconds() + 50;
    ck_assert(!client_await_bestmove(client, deadline, &(BestMove){0}));
    ck_assert_int_ge(clock_milliseconds(), deadline);
    expect_fault(client, FAULT_TIMEOUT, "sent no bestmove in time");
}

static void count_lines(void *count, LogChannel channel, const char *line) {
    (void)line;
    *(int *)count += channel != LOG_SENT;
}

START_TEST(an_engine_at_fault_is_not_listened_to_again) {
    int heard = 0;
    Error error;
    Launch launch = {.command = "sh -c 'echo last words >&2; echo error; exec yes >&2'"};
    Client *client = client_create(&launch, (ClientLog){count_lines, &heard}, &error);
    ck_assert(!client_handshake(client, patiently()));
    int before = heard;
    client_destroy(client);
    ck_assert_int_eq(heard, before);
}

START_TEST(a_line_longer_than_the_pipes_gets_through) {
    Client *client = start((Launch){.command = "cat"});
    client_send(client, "%0*d", MEBIBYTE, 0);
    const char *line = client_read_line(client, patiently());
    ck_assert_ptr_nonnull(line);
    ck_assert_uint_eq(strspn(line, "0"), MEBIBYTE);
    client_destroy(client);
}

START_TEST(writing_to_a_dead_engine_raises_no_signal) {
    Client *client = start((Launch){.command = "sh -c 'exec <&-; echo deaf; exit 7'"});
    expect_line(client, "deaf");
    ck_assert(!client_handshake(client, patiently()));
    expect_fault(client, FAULT_CRASH, "exited with status 7");
}

START_TEST(text_cannot_smuggle_in_a_command) {
    Error error;
    ck_assert(client_check_option("Piece values", "a value; $(b) \xc3\xa9", &error));
    ck_assert(!client_check_option("Seed VALUE 1", "2", &error));
    ck_assert(!client_check_option("Seed\rquit", "1", &error));
    ck_assert(!client_check_option(" ", "1", &error));
    Client *client = start_fake("");
    client_set_option(client, "Seed", "1\nquit");
    expect_fault(client, FAULT_OURS, "control character");
    client = start_fake("");
    client_send(client, "position kfen %s", "a\nquit");
    expect_fault(client, FAULT_OURS, "one line");
}

static void keep_line(void *log, LogChannel channel, const char *line) {
    text_printf(log, "%c%s\n", (char)channel, line);
}

START_TEST(the_log_hears_all_three_streams) {
    Text log = {0};
    Error error;
    Launch launch = {.command = "sh -c 'read a; echo $a$a; read b; printf bye >&2'"};
    Client *client = client_create(&launch, (ClientLog){keep_line, &log}, &error);
    client_send(client, "ho");
    expect_line(client, "hoho");
    client_send(client, "end");
    expect_line(client, NULL);
    client_destroy(client);
    ck_assert_str_eq(text_string(&log), "<ho\n>hoho\n<end\n!bye\n");
    text_destroy(&log);
}

START_TEST(the_engine_gets_its_folder_and_variables) {
    setenv("KEPT", "ours", 1);
    setenv("REPLACED", "ours", 1);
    const char *variables[] = {"REPLACED=first", "REPLACED=a $b"};
    Client *client = start((Launch){"sh -c", "'echo \"$KEPT,$REPLACED\"; pwd'", "/", variables, 2});
    expect_line(client, "ours,a $b");
    expect_line(client, "/");
    client_destroy(client);
}

START_TEST(a_file_is_one_word_whatever_its_name) {
    char path[] = "/tmp/it's an \"engine\" XXXXXX";
    close(mkstemp(path));
    unlink(path);
    char *engine = realpath(FAKE_ENGINE, NULL);
    ck_assert_int_eq(symlink(engine, path), 0);
    Client *client = start((Launch){.command = path});
    unlink(path);
    free(engine);
    ck_assert(client_handshake(client, patiently()));
    client_destroy(client);
}

START_TEST(a_file_that_cannot_run_is_refused_at_once) {
    Error error;
    ck_assert_ptr_null(client_create(&(Launch){.command = "LICENSE"}, (ClientLog){0}, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "LICENSE: Permission denied"));
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("client");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_test(tests, the_handshake_lists_options);
    tcase_add_test(tests, an_engine_may_list_no_options);
    tcase_add_test(tests, replies_may_come_in_pieces_and_with_crlf);
    tcase_add_test(tests, odd_bytes_do_not_hide_a_line_or_cut_it_short);
    tcase_add_loop_test(tests, each_fault_has_its_reason, 0, CASES(FAULTS));
    tcase_add_test(tests, an_engine_that_stops_reading_cannot_block_us);
    tcase_add_test(tests, an_engine_at_fault_is_not_listened_to_again);
    tcase_add_test(tests, a_line_longer_than_the_pipes_gets_through);
    tcase_add_test(tests, writing_to_a_dead_engine_raises_no_signal);
    tcase_add_test(tests, text_cannot_smuggle_in_a_command);
    tcase_add_test(tests, the_log_hears_all_three_streams);
    tcase_add_test(tests, the_engine_gets_its_folder_and_variables);
    tcase_add_test(tests, a_file_is_one_word_whatever_its_name);
    tcase_add_test(tests, a_file_that_cannot_run_is_refused_at_once);
    Suite *suite = suite_create("client");
    suite_add_tcase(suite, tests);
    return suite;
}
