#include "tests/record/run.h"

#include "tests/notation/fixture.h"

static Process *last;

const char *run_output(void) {
    return process_output(last);
}

const char *run_errors(void) {
    return process_errors(last);
}

static void forget(void) {
    if (last)
        process_destroy(last);
    last = NULL;
}

void run_process(Span input, int status, Process *process) {
    if (input.length)
        process_send_bytes(process, input.start, input.length);
    int ended = process_finish(process);
    forget();
    last = process;
    ck_assert_msg(ended == status, "status %d: %.400s%.400s", ended, run_output(), run_errors());
}

TCase *run_create_case(Suite *suite) {
    TCase *tests = tcase_create("record");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_add_checked_fixture(tests, NULL, forget);
    suite_add_tcase(suite, tests);
    return tests;
}

Text run_game(const char *squares, const char *turns) {
    Text text = {0};
    text_printf(&text, "[FEN \"%s\"]\n%s\n", fixture_board(squares, "").text, turns);
    return text;
}

int run_count(const char *text, const char *part) {
    int found = 0;
    for (; (text = strstr(text, part)); text++)
        found++;
    return found;
}
