/* marengo-train, as it is run. */
#include "src/base/checksum.h"
#include "src/platform/file.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

static const char *const TRAINER = BUILD_FOLDER "/marengo-train";

static uint32_t checksum_of_file(const char *path) {
    Text bytes = {0};
    Error error;
    ck_assert_msg(file_read_bytes(path, 4 << 20, &bytes, &error), "%s", error.message);
    uint32_t sum = checksum_of(text_span(&bytes));
    text_destroy(&bytes);
    return sum;
}

static void expect_success(Process *process, const char *said) {
    ck_assert_msg(process_finish(process) == 0, "%s", process_errors(process));
    ck_assert_msg(strstr(process_errors(process), said) || strstr(process_output(process), said),
                  "%s", process_errors(process));
    process_destroy(process);
}

/* Plays and fits in two steps, and returns the net's checksum. */
static uint32_t train_briefly(const char *threads, const char *seed) {
    ScratchPath games = scratch_path("brief.games");
    ScratchPath net = scratch_path("brief.net");
    remove(games.text);
    expect_success(PROCESS_START(TRAINER, "--step", "play", "--resume", "--games", "2", "--nodes",
                                 "5", "--threads", threads, "--seed", seed, games.text),
                   "won ");
    expect_success(PROCESS_START(TRAINER, "--step", "fit", "--rate", "100000", "--threads", threads,
                                 net.text, games.text),
                   "fit 100%");
    return checksum_of_file(net.text);
}

START_TEST(the_net_depends_on_the_seed_and_not_on_the_threads) {
    uint32_t sum = train_briefly("2", "1");
    ck_assert_uint_eq(train_briefly("1", "1"), sum);
    ck_assert_uint_ne(train_briefly("2", "2"), sum);
}
END_TEST

START_TEST(without_a_generation_it_writes_the_shipped_net) {
    ScratchPath path = scratch_path("same.net");
    expect_success(PROCESS_START(TRAINER, "--resume", "--generations", "0", path.text), "");
    ck_assert_uint_eq(checksum_of_file(path.text), checksum_of_file("data/marengo.net"));
}
END_TEST

START_TEST(a_new_net_is_kept_only_if_it_wins) {
    ScratchPath path = scratch_path("best.net");
    Process *process =
        PROCESS_START(TRAINER, "--resume", "--generations", "1", "--games", "2", "--nodes", "5",
                      "--seed", _i ? "4" : "3", "--data", scratch_path("").text, path.text);
    ck_assert_msg(process_finish(process) == 0, "%s", process_errors(process));
    const char *report = strstr(process_errors(process), "the new net won ");
    ck_assert_ptr_nonnull(report);
    bool won = strstr(report, "won ")[4] > strstr(report, "lost ")[5];
    ck_assert_int_eq(checksum_of_file(path.text) != checksum_of_file("data/marengo.net"), won);
    process_destroy(process);
}
END_TEST

START_TEST(a_fit_that_fails_leaves_the_old_file) {
    ScratchPath path = scratch_write("old.net", span_of("precious"));
    Process *process = PROCESS_START(TRAINER, "--step", "fit", path.text, "LICENSE");
    ck_assert_int_eq(process_finish(process), 1);
    ck_assert_uint_eq(checksum_of_file(path.text), checksum_of(span_of("precious")));
    process_destroy(process);
}
END_TEST

START_TEST(resuming_from_a_damaged_net_is_refused) {
    ScratchPath path = scratch_write("cut.net", span_of("MarengoN and then too little"));
    Process *process = PROCESS_START(TRAINER, "--resume", "--generations", "0", path.text);
    ck_assert_int_eq(process_finish(process), 1);
    ck_assert_uint_eq(checksum_of_file(path.text),
                      checksum_of(span_of("MarengoN and then too little")));
    process_destroy(process);
}
END_TEST

static const struct {
    const char *arguments[3];
    int status;
    const char *message;
} MISTAKES[] = {
    {{NULL}, 2, "no file to write"},
    {{"--games"}, 2, "--games"},
    {{"--threads", "0"}, 2, "--threads"},
    {{"--step", "dance"}, 2, "no step is called dance"},
    {{"--fast"}, 2, "--fast"},
    {{"no such folder/weights.c"}, 1, "no such folder"},
};

START_TEST(a_mistake_is_named_before_any_game_is_played) {
    Process *process = PROCESS_START(TRAINER, MISTAKES[_i].arguments[0], MISTAKES[_i].arguments[1]);
    ck_assert_int_eq(process_finish(process), MISTAKES[_i].status);
    ck_assert_msg(strstr(process_errors(process), MISTAKES[_i].message), "%s",
                  process_errors(process));
    process_destroy(process);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("trainer");
    TCase *cases = tcase_create("command");
    tcase_add_checked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, the_net_depends_on_the_seed_and_not_on_the_threads);
    tcase_add_test(cases, without_a_generation_it_writes_the_shipped_net);
    tcase_add_loop_test(cases, a_new_net_is_kept_only_if_it_wins, 0, 2);
    tcase_add_test(cases, resuming_from_a_damaged_net_is_refused);
    tcase_add_test(cases, a_fit_that_fails_leaves_the_old_file);
    tcase_add_loop_test(cases, a_mistake_is_named_before_any_game_is_played, 0, CASES(MISTAKES));
    suite_add_tcase(suite, cases);
    return suite;
}
