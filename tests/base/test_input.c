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

typedef struct {
    const char *output, *color;
    bool long_one;
    int count;
    Text seen;
} Toy;

static bool read_color(const char *text, void *target, Error *error) {
    *(const char **)target = text;
    return strcmp(text, "loud") != 0 || error_set(error, "too loud");
}

static bool finish(void *options, const Invocation *invocation, Error *error) {
    Toy *toy = options;
    text_printf(&toy->seen, "%d %s/%s/%d/%d %d", invocation->command, toy->output, toy->color,
                toy->count, toy->long_one, flags_given(invocation, "color"));
    for (char **operand = invocation->operands; *operand; operand++)
        text_printf(&toy->seen, " %s", *operand);
    return toy->count != 7 || error_set(error, ": unlucky");
}

static const Flag FLAGS[] = {
    {"output", "FILE", "where", FLAG_SETS(Toy, output), .letter = 'o'},
    {"color", "WHEN", "tint", FLAG_SETS(Toy, color), .read = read_color, .optional = true},
    {"count", "N", "how many", FLAG_SETS(Toy, count), 1, 9, .commands = "b"},
    {"a-rather-long-flag-name", NULL,
     "has a help text that is too long to fit on one line of eighty columns",
     FLAG_SETS(Toy, long_one)},
    {0}};
static const CommandLine COMMAND_LINE = {"Usage: toy\n", FLAGS, "The end.\n", "a b", finish};

static const struct {
    const char *words[7];
    FlagsResult result;
    const char *seen;
} COMMANDS[] = {
    {{"toy", "a", "-ox", "--color", "never", "b"}, FLAGS_READ, "0 x/never/0/0 1 b"},
    {{"toy", "--color", "--output=y", "--", "b", "-o"}, FLAGS_READ, "1 y//0/0 1 -o"},
    {{"toy", "b", "--count=3", "--a-rather-long-flag-name"}, FLAGS_READ, "1 -/-/3/1 0"},
    {{"toy", "-h"}, FLAGS_HELP, ""},
    {{"toy", "help"}, FLAGS_HELP, ""},
    {{"toy", "--version"}, FLAGS_VERSION, ""},
    {{"toy"}, FLAGS_REFUSED, "name a command, one of: a b"},
    {{"toy", "c"}, FLAGS_REFUSED, "no such command: c"},
    {{"toy", "a", "--count=1"}, FLAGS_REFUSED, "a does not take --count"},
    {{"toy", "b", "--count=0"}, FLAGS_REFUSED, "--count must be a number from 1 to 9, not '0'"},
    {{"toy", "b", "--count=7"}, FLAGS_REFUSED, "1 -/-/7/0 0: unlucky"},
    {{"toy", "--output"}, FLAGS_REFUSED, "--output needs a value"},
    {{"toy", "-o", ""}, FLAGS_REFUSED, "--output needs a value"},
    {{"toy", "-xh"}, FLAGS_REFUSED, "no such option: -x"},
    {{"toy", "--color=loud"}, FLAGS_REFUSED, "--color: too loud"},
};

START_TEST(flags_are_read_from_their_table) {
    char *words[7];
    memcpy(words, COMMANDS[_i].words, sizeof words);
    Toy toy = {.output = "-", .color = "-"};
    Error error = {""};
    ck_assert_int_eq(flags_parse(&COMMAND_LINE, words, &toy, &error), COMMANDS[_i].result);
    text_append(&toy.seen, error.message);
    ck_assert_str_eq(text_string(&toy.seen), COMMANDS[_i].seen);
    text_destroy(&toy.seen);
}

START_TEST(the_help_comes_from_the_same_table) {
    Text help = {0};
    flags_write_help(&help, &COMMAND_LINE);
    ck_assert_str_eq(
        text_string(&help),
        "Usage: toy\n\nOptions:\n"
        "  -o, --output FILE   where\n"
        "  --color[=WHEN]      tint\n"
        "  --count N           how many\n"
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
