/* marengo-train, as it is run. */
#include "src/platform/file.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <string.h>

static const char *const TRAINER = BUILD_FOLDER "/marengo-train";

static Text contents_of(const char *path) {
    Text text = {0};
    Error error;
    ck_assert_msg(file_read_text(path, MEBIBYTE, &text, &error), "%s", error.message);
    return text;
}

/* Waits for a training that was told to write to `path`. */
static Text weights_from(Process *process, const char *path) {
    ck_assert_msg(process_finish(process) == 0, "%s", process_errors(process));
    process_destroy(process);
    return contents_of(path);
}

static Text train_briefly(const char *threads, const char *seed) {
    ScratchPath path = scratch_path("weights.c");
    return weights_from(PROCESS_START(TRAINER, "--generations", "1", "--games", "2", "--nodes",
                                      "10", "--threads", threads, "--seed", seed, path.text),
                        path.text);
}

static bool same_text(Text a, Text b) {
    bool same = strcmp(text_string(&a), text_string(&b)) == 0;
    text_destroy(&a);
    text_destroy(&b);
    return same;
}

START_TEST(the_weights_depend_on_the_seed_and_not_on_the_threads) {
    ck_assert(same_text(train_briefly("1", "1"), train_briefly("2", "1")));
    ck_assert(!same_text(train_briefly("2", "1"), train_briefly("2", "2")));
}
END_TEST

START_TEST(the_shipped_file_is_what_the_trainer_writes_for_its_weights) {
    ScratchPath path = scratch_path("weights.c");
    Process *process = PROCESS_START(TRAINER, "--resume", "--generations", "0", path.text);
    ck_assert(same_text(weights_from(process, path.text), contents_of("search/eval/weights.c")));
}
END_TEST

static const struct {
    const char *arguments[3];
    int status;
    const char *message;
} MISTAKES[] = {
    {{NULL}, 2, "no file to write"},
    {{"--games"}, 2, "--games takes a number"},
    {{"--threads", "0"}, 2, "--threads takes a number"},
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
    tcase_add_unchecked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, the_weights_depend_on_the_seed_and_not_on_the_threads);
    tcase_add_test(cases, the_shipped_file_is_what_the_trainer_writes_for_its_weights);
    tcase_add_loop_test(cases, a_mistake_is_named_before_any_game_is_played, 0, CASES(MISTAKES));
    suite_add_tcase(suite, cases);
    return suite;
}
