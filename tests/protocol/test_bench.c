/* bench_signature.txt holds the nodes of `bench`. A commit that changes the search updates it. */
#include "src/platform/file.h"
#include "tests/protocol/engine.h"

static void check_bench(Process *process, const char *path) {
    Text signature = {0};
    Error error;
    ck_assert(file_read_text("tests/protocol/bench_signature.txt", MEBIBYTE, &signature, &error));
    ck_assert_str_eq(process_read_until(process, "Vector path: ") + strlen("Vector path: "), path);
    const char *nodes = process_read_until(process, "Nodes searched: ");
    ck_assert_str_eq(nodes + strlen("Nodes searched: "),
                     quote_span(span_trim(text_span(&signature))).text);
    text_destroy(&signature);
}

/* Slowest first. Found without the engine's own detection, so that it cannot hide a path. */
static int list_paths(const char *paths[3]) {
    int count = 0;
    paths[count++] = "portable";
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        paths[count++] = "avx2";
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        paths[count++] = "avx512";
#elif defined(__aarch64__)
    paths[count++] = "neon";
#endif
    return count;
}

START_TEST(the_command_line_gives_the_signature_on_the_fastest_path) {
    const char *paths[3];
    Process *process = PROCESS_START(ENGINE_PATH, "bench");
    check_bench(process, paths[list_paths(paths) - 1]);
    ck_assert_int_eq(process_wait(process), 0);
    process_destroy(process);
}

START_TEST(every_path_gives_it_whatever_the_options) {
    const char *paths[3];
    list_paths(paths);
    ck_assert_str_eq(engine_ask("setoption name Simd value %s", paths[_i]), "");
    process_send(engine(), "setoption name Level value 1\nsetoption name Seed value 5\n"
                           "setoption name Threads value 2\ngo nodes 100\nbench");
    check_bench(engine(), paths[_i]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol bench");
    TCase *tests = engine_case(suite, "bench");
    tcase_add_test(tests, the_command_line_gives_the_signature_on_the_fastest_path);
    /* Under a sanitizer only the fastest path is quick enough. */
    int count = list_paths((const char *[3]){0});
    tcase_add_loop_test(tests, every_path_gives_it_whatever_the_options, SANITIZED ? count - 1 : 0,
                        count);
    return suite;
}
