/* The line reader and the table of flags. */
#include "src/base/flags.h"
#include "src/base/line_reader.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

static void take_lines(LineReader *reader, Text *seen) {
    for (Span line; line_reader_next(reader, &line);)
        text_printf(seen, "<%s>", reader->overlong ? "long" : line.start);
}

START_TEST(a_conversation_reads_alike_in_pieces_of_any_size) {
    Span rest = span_of("\xef\xbb\xbf"
                        "abcd\r\n\na\rb\xff\nabcde\nabcdefghijklmnopqrstuvwxyz\nlast");
    LineReader reader = line_reader_conversation(4);
    Text seen = {0};
    for (size_t size; (size = rest.length < (size_t)_i ? rest.length : (size_t)_i);) {
        line_reader_feed(&reader, (Span){rest.start, size});
        rest = span_after(rest, size);
        take_lines(&reader, &seen);
    }
    text_append(&seen, "|");
    line_reader_end(&reader);
    take_lines(&reader, &seen);
    ck_assert_str_eq(text_string(&seen), "<abcd><><a\rb\xff><long><long>|<last>");
    line_reader_destroy(&reader);
    text_destroy(&seen);
}

START_TEST(a_line_without_end_is_reported_at_once_and_not_kept) {
    LineReader reader = line_reader_conversation(4);
    Text seen = {0};
    for (int count = 0; count < 1000; count++) {
        line_reader_feed(&reader, span_of("0123456789"));
        take_lines(&reader, &seen);
        ck_assert_str_eq(text_string(&seen), "<long>");
    }
    ck_assert_uint_lt(reader.raw.length, 30);
    line_reader_destroy(&reader);
    text_destroy(&seen);
}

START_TEST(a_file_says_when_windows_1252_was_assumed) {
    LineReader reader = line_reader_of(span_of(_i ? "a\r\xe9\r\n" : "a\ré\r\n"));
    Text seen = {0};
    take_lines(&reader, &seen);
    ck_assert_str_eq(text_string(&seen), "<a><é>");
    ck_assert_int_eq(reader.encoding.assumed_windows_1252, _i);
    line_reader_destroy(&reader);
    text_destroy(&seen);
}

static const Flag FLAGS[] = {
    {.name = "output", .value = "FILE", .help = "where", .letter = 'o'},
    {.name = "color", .value = "WHEN", .help = "tint", .optional = true},
    {.name = "a-rather-long-flag-name",
     .help = "has a help text that is too long to fit on one line of eighty columns"}};
static const CommandLine COMMAND_LINE = {"Usage: toy\n", FLAGS, CASES(FLAGS), "The end.\n"};

static bool note_flag(void *seen, int flag, const char *value, Error *error) {
    text_printf(seen, "%d=%s ", flag, value ? value : "");
    return !value || *value || error_set(error, "it is empty");
}

static const struct {
    const char *words[7];
    FlagsResult result;
    const char *seen;
} COMMANDS[] = {
    {{"toy", "a", "-ox", "--color", "never", "b"}, FLAGS_READ, "0=x 1=never a b "},
    {{"toy", "--color", "--output=y", "--", "-o"}, FLAGS_READ, "1= 0=y -o "},
    {{"toy", "-h"}, FLAGS_HELP, ""},
    {{"toy", "--version"}, FLAGS_VERSION, ""},
    {{"toy", "--output"}, FLAGS_REFUSED, "--output needs a value"},
    {{"toy", "-xh"}, FLAGS_REFUSED, "no such option: -x"},
    {{"toy", "-o", ""}, FLAGS_REFUSED, "0= --output: it is empty"},
};

START_TEST(flags_are_read_from_their_table) {
    char *words[7];
    memcpy(words, COMMANDS[_i].words, sizeof words);
    Text seen = {0};
    Error error = {""};
    char **operands = NULL;
    ck_assert_int_eq(flags_parse(&COMMAND_LINE, words, note_flag, &seen, &operands, &error),
                     COMMANDS[_i].result);
    for (; operands && *operands; operands++)
        text_printf(&seen, "%s ", *operands);
    text_append(&seen, error.message);
    ck_assert_str_eq(text_string(&seen), COMMANDS[_i].seen);
    text_destroy(&seen);
}

START_TEST(the_help_comes_from_the_same_table) {
    Text help = {0};
    flags_write_help(&help, &COMMAND_LINE);
    ck_assert_str_eq(
        text_string(&help),
        "Usage: toy\n\nOptions:\n"
        "  -o, --output FILE   where\n"
        "  --color[=WHEN]      tint\n"
        "  --a-rather-long-flag-name\n"
        "                      has a help text that is too long to fit on one line of\n"
        "                      eighty columns\n"
        "  -h, --help          show this text\n"
        "  --version           show the version\n\nThe end.\n");
    text_destroy(&help);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("input");
    tcase_add_loop_test(tests, a_conversation_reads_alike_in_pieces_of_any_size, 1, 20);
    tcase_add_test(tests, a_line_without_end_is_reported_at_once_and_not_kept);
    tcase_add_loop_test(tests, a_file_says_when_windows_1252_was_assumed, 0, 2);
    tcase_add_loop_test(tests, flags_are_read_from_their_table, 0, CASES(COMMANDS));
    tcase_add_test(tests, the_help_comes_from_the_same_table);
    Suite *suite = suite_create("input");
    suite_add_tcase(suite, tests);
    return suite;
}
