#include "src/base/text.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/common/launch.h"

static const struct {
    const char *text, *words;
} SPLITS[] = {
    {"", ""},
    {"  docker\trun  -i engine ", "<docker><run><-i><engine>"},
    {"'a b' \"c d\" e'f g'h", "<a b><c d><ef gh>"},
    {"'' \"\"", "<><>"},
    {"\"it's\" '\"' \"\\\"\"", "<it's><\"><\">"},
    {"a\\ b C:\\games '\\' end\\", "<a b><C:\\games><\\><end\\>"},
    {"$HOME ~ * ; `id` >out", "<$HOME><~><*><;><`id`><>out>"},
};

static void expect_words(const Words *words, const char *expected) {
    Text joined = {0};
    for (size_t index = 0; index < words->count; index++)
        text_printf(&joined, "<%s>", words->items[index]);
    ck_assert_str_eq(text_string(&joined), expected);
    text_destroy(&joined);
}

START_TEST(words_honour_quotes_and_expand_nothing) {
    Words words = {0};
    Error error;
    ck_assert(words_split(&words, SPLITS[_i].text, &error));
    expect_words(&words, SPLITS[_i].words);
    words_destroy(&words);
}

START_TEST(arguments_follow_the_words_of_the_command) {
    Program program;
    Error error;
    ck_assert(program_init(&program, &(Launch){.command = "/bin/sh -e", .arguments = "-c 'a b'"},
                           &error));
    expect_words(&program.arguments, "</bin/sh><-e><-c><a b>");
    ck_assert_ptr_null(program.arguments.items[4]);
    program_destroy(&program);
}

START_TEST(a_program_is_sought_in_its_folder_then_here_then_on_the_path) {
    static const struct {
        const char *command, *ending;
    } cases[] = {
        {"client.mk", "/tests/client/client.mk"}, {"Makefile", "/Makefile"}, {"sh", "/sh"}};
    Program program;
    Error error;
    ck_assert(program_init(
        &program, &(Launch){.command = cases[_i].command, .folder = "tests/client"}, &error));
    ck_assert_int_eq(program.path[0], '/');
    ck_assert_str_eq(program.path + strlen(program.path) - strlen(cases[_i].ending),
                     cases[_i].ending);
    program_destroy(&program);
}

START_TEST(bad_launches_name_the_cause) {
    static const char *const no_value[] = {"KEY"};
    static const struct {
        Launch launch;
        const char *message;
    } cases[] = {
        {{.command = " "}, "the engine's command is empty"},
        {{.command = "sh 'open"}, "a quote is not closed in: sh 'open"},
        {{.command = "./no-such-engine -x"}, "./no-such-engine: no such program"},
        {{.command = "tests"}, "tests: no such program"},
        {{.command = "sh", .folder = "Makefile"}, "Makefile: Not a directory"},
        {{.command = "sh", .variables = no_value, .variable_count = 1},
         "a variable must be KEY=VALUE: KEY"},
    };
    for (int index = 0; index < CASES(cases); index++) {
        Program program;
        Error error;
        ck_assert(!program_init(&program, &cases[index].launch, &error));
        ck_assert_str_eq(error.message, cases[index].message);
    }
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("launch");
    tcase_add_loop_test(tests, words_honour_quotes_and_expand_nothing, 0, CASES(SPLITS));
    tcase_add_test(tests, arguments_follow_the_words_of_the_command);
    tcase_add_loop_test(tests, a_program_is_sought_in_its_folder_then_here_then_on_the_path, 0, 3);
    tcase_add_test(tests, bad_launches_name_the_cause);
    Suite *suite = suite_create("launch");
    suite_add_tcase(suite, tests);
    return suite;
}
