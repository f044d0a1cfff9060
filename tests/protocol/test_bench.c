#include "src/simd/path.h"
#include "tests/protocol/engine.h"

#include <string.h>

/* The last line of `marengo bench`. Change it with any commit that means to change the search. */
#define SIGNATURE "Nodes searched: 41357"

static void check_bench(Process *process, SimdPath path) {
    ck_assert_str_eq(process_read_until(process, "Vector path: ") + strlen("Vector path: "),
                     simd_name(path));
    ck_assert_str_eq(process_read_until(process, "Nodes searched: "), SIGNATURE);
}

START_TEST(the_command_line_gives_the_signature) {
    Process *process = PROCESS_START(ENGINE_PATH, "bench");
    check_bench(process, simd_best());
    ck_assert_int_eq(process_wait(process), 0);
    process_destroy(process);
}

START_TEST(so_does_every_other_path_whatever_the_options) {
    SimdPath path = (SimdPath)_i;
    const char *reply = engine_ask("setoption name Simd value %s", simd_name(path));
    ck_assert_int_eq(count_lines(reply, "error Invalid value: "), !simd_available(path));
    if (!simd_available(path) || path == simd_best())
        return;
    process_send(engine(), "setoption name Level value 1\nsetoption name Seed value 5\n"
                           "setoption name Threads value 2\ngo nodes 100\nbench");
    check_bench(engine(), path);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol bench");
    TCase *tests = engine_case(suite, "bench");
    TCase *alone = engine_case(suite, "command line");
    tcase_set_tags(alone, "one-thread");
    tcase_add_test(alone, the_command_line_gives_the_signature);
    /* Under a sanitizer the portable path takes a minute or more. */
    tcase_add_loop_test(tests, so_does_every_other_path_whatever_the_options,
                        SANITIZED ? SIMD_PORTABLE + 1 : SIMD_PORTABLE, SIMD_PATHS);
    return suite;
}
