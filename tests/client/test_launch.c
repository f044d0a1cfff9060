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

static void expect_words(const Argv *words, const char *expected) {
    Text joined = {0};
    for (size_t index = 0; index < words->count; index++)
        text_printf(&joined, "<%s>", words->items[index]);
    ck_assert_str_eq(text_string(&joined), expected);
    text_destroy(&joined);
}

START_TEST(words_honour_quotes_and_expand_nothing) {
    Argv words = {0};
    Error error;
    ck_assert(argv_split(&words, SPLITS[_i].text, &error));
    expect_words(&words, SPLITS[_i].words);
    argv_destroy(&words);
}

START_TEST(bad_launches_name_the_cause) {
    static const struct {
        Launch launch;
        const char *message;
    } cases[] = {
        {{.command = " "}, "the engine's command is empty"},
        {{.command = "sh 'open"}, "a quote is not closed in: sh 'open"},
        {{.command = "./no-such-engine -x"}, "./no-such-engine: no such program"},
        {{.command = "sh", .folder = "Makefile"}, "Makefile: no such folder"},
        /* A program is sought in its folder, and then here. */
        {{.command = "client.mk", .folder = "tests/client"},
         "/client/client.mk: Permission denied"},
        {{.command = "LICENSE", .folder = "tests/client"}, "/LICENSE: Permission denied"},
    };
    for (int index = 0; index < CASES(cases); index++) {
        Error error;
        ck_assert_ptr_null(launch_start(&cases[index].launch, &error));
        expect_contains(error.message, cases[index].message);
    }
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("launch");
    tcase_add_loop_test(tests, words_honour_quotes_and_expand_nothing, 0, CASES(SPLITS));
    tcase_add_test(tests, bad_launches_name_the_cause);
    Suite *suite = suite_create("launch");
    suite_add_tcase(suite, tests);
    return suite;
}
