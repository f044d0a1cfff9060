#include "src/base/heap.h"
#include "src/base/pattern.h"
#include "src/base/text.h"
#include "src/base/utf8.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <pthread.h>
#include <stdlib.h>

static Text repeated(const char *piece, int count) {
    Text text = {0};
    while (count--)
        text_append(&text, piece);
    return text;
}

START_TEST(words_are_compared_whole_and_in_any_case) {
    ck_assert(span_is(span_of("PaSS"), "pass"));
    ck_assert(!span_is(span_of("pas"), "pass"));
    ck_assert(!span_is(span_of("passe"), "pass"));
    ck_assert(!span_is((Span){"pass\0", 5}, "pass"));
    ck_assert(span_is(span_trim(span_of(" \t a b\r\n")), "a b"));
}

START_TEST(words_skip_empty_places_and_fields_keep_them) {
    Text seen = {0};
    Span piece;
    for (Span rest = span_of(",a, ,b,"); span_next_word(&rest, ", ", &piece);)
        text_printf(&seen, "<%s>", quote_span(piece).text);
    for (Span rest = span_of("a,,b,"); span_next_field(&rest, ',', &piece);)
        text_printf(&seen, "[%s]", quote_span(piece).text);
    ck_assert_str_eq(text_string(&seen), "<a><b>[a][][b][]");
    text_destroy(&seen);
}

START_TEST(text_grows_and_clears) {
    Text text = repeated("abc", 10000);
    text_printf(&text, "%d%5000s", 42, "!");
    ck_assert_uint_eq(text.length, 35002);
    ck_assert_uint_eq(strlen(text_string(&text)), 35002);
    ck_assert_mem_eq(text.bytes + 29997, "abc42 ", 6);
    text_clear(&text);
    ck_assert_str_eq(text_string(&text), "");
    text_destroy(&text);
    ck_assert_str_eq(text_string(&text), "");
}

static const char *const QUOTES[][2] = {
    {"Bérézina 戦 🐎", "Bérézina 戦 🐎"},
    {"a\x1b[2J\r\n\x7f!\tb", "a[2J! b"},
    {"C1\xc2\x9b and a line\xe2\x80\xa8 separator", "C1 and a line separator"},
    {"\xff \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xc3", "? ?? ??? ???? ?"},
    {"%s%n", "%s%n"},
};

START_TEST(quoting_leaves_only_printable_text) {
    Quote quoted = quote(QUOTES[_i][0]);
    ck_assert_str_eq(quoted.text, QUOTES[_i][1]);
}

START_TEST(quoting_shortens_between_characters) {
    Text input = {0};
    text_append(&input, "x");
    for (int count = 0; count < 1000; count++)
        text_append(&input, "é");
    text_append(&input, "/last.kfen");
    Quote word = quote(input.bytes);
    ck_assert_uint_eq(strlen(word.text), QUOTE_LENGTH - 1 + 3);
    expect_contains(word.text, "é...");
    input.bytes[input.length - 1] = '\0';
    Quote path = quote_path(input.bytes);
    expect_contains(path.text, "...é");
    expect_contains(path.text, "é/last.kfe");
    ck_assert(utf8_is_valid(span_of(word.text)) && utf8_is_valid(span_of(path.text)));
    text_destroy(&input);
}

START_TEST(errors_nest) {
    Error error;
    ck_assert(!error_set(&error, "row %d", 3));
    ck_assert(!error_prefix(&error, "%s: ", "file"));
    error_set(&error, "(%s)", error.message);
    ck_assert_str_eq(error.message, "(file: row 3)");
}

START_TEST(a_long_error_is_cut_between_characters) {
    Text text = repeated("\xe2\x82\xac", ERROR_SIZE);
    Error error = {""};
    if (_i % 2)
        error_prefix(&error, "%.*s%s", _i / 2, "ab", text.bytes);
    else
        error_set(&error, "%.*s%s", _i / 2, "ab", text.bytes);
    ck_assert(utf8_is_valid(span_of(error.message)));
    expect_contains(error.message, "\xe2\x82\xac...");
    text_destroy(&text);
}

static const char *const NOT_NUMBERS[] = {"",
                                          "-",
                                          "+",
                                          " 1",
                                          "1 ",
                                          "1.0",
                                          "0x10",
                                          "1e3",
                                          "--1",
                                          "1,000",
                                          "9223372036854775808",
                                          "-9223372036854775809",
                                          "18446744073709551617"};

START_TEST(only_whole_decimal_numbers_parse) {
    int64_t value = 7;
    ck_assert(!number_parse(span_of(NOT_NUMBERS[_i]), INT64_MIN, INT64_MAX, &value));
    ck_assert_int_eq(value, 7);
}

START_TEST(numbers_reach_their_bounds) {
    int64_t value = 0;
    ck_assert(number_parse(span_of("-9223372036854775808"), INT64_MIN, 0, &value));
    ck_assert_int_eq(value, INT64_MIN);
    ck_assert(number_parse(span_of("+010"), 10, 10, &value));
    ck_assert(!number_parse(span_of("11"), 1, 10, &value));
    ck_assert(!number_parse(span_of("-0"), 1, 10, &value));
    uint64_t large = 0;
    ck_assert(number_parse_unsigned(span_of("18446744073709551615"), &large));
    ck_assert_uint_eq(large, UINT64_MAX);
    ck_assert(!number_parse_unsigned(span_of("18446744073709551616"), &large));
}

START_TEST(patterns_give_their_groups) {
    static Pattern pattern = {.source = "(a)?(\\d+)(z)?$"};
    Match match;
    ck_assert(pattern_match(&pattern, (Span){"x12z", 3}, &match));
    ck_assert(span_is(match.groups[2], "12"));
    ck_assert_ptr_null(match.groups[1].start);
    ck_assert_ptr_null(match.groups[3].start);
    ck_assert(!pattern_match(&pattern, span_of("12\n"), NULL));
    ck_assert(!pattern_match(&pattern, (Span){NULL, 0}, NULL));
}

START_TEST(taking_a_match_advances) {
    static Pattern digits = {.source = "\\d+"};
    Span rest = span_of("a12b");
    Match match;
    ck_assert(pattern_take(&digits, &rest, &match));
    ck_assert(!pattern_take(&digits, &rest, &match));
    ck_assert(span_is(rest, "b"));
}

START_TEST(a_deep_match_outgrows_the_jit_stack) {
    static Pattern pattern = {.source = "^(?:(a)|b)*$"};
    Text subject = repeated("ab", 10000);
    ck_assert(pattern_match(&pattern, text_span(&subject), NULL));
    text_destroy(&subject);
}

static void *match_often(void *word) {
    static Pattern shared = {.source = "^(\\w+)$"};
    Match match;
    for (int round = 0; round < 1000; round++)
        if (!pattern_match(&shared, span_of(word), &match) || !span_is(match.groups[1], word))
            return NULL;
    return word;
}

START_TEST(threads_share_a_pattern) {
    char words[][8] = {"a", "bb", "ccc", "dddd"};
    pthread_t threads[CASES(words)];
    for (int index = 0; index < CASES(words); index++)
        ck_assert_int_eq(pthread_create(&threads[index], NULL, match_often, words[index]), 0);
    for (int index = 0; index < CASES(words); index++) {
        void *answer = NULL;
        pthread_join(threads[index], &answer);
        ck_assert_ptr_eq(answer, words[index]);
    }
}

START_TEST(an_array_keeps_its_items_when_it_grows) {
    size_t capacity = 0;
    int *items = array_reserve(NULL, &capacity, 3, sizeof *items);
    items[2] = 7;
    ck_assert_ptr_eq(array_reserve(items, &capacity, 2, sizeof *items), items);
    ck_assert_uint_eq(capacity, 3);
    items = array_reserve(items, &capacity, 4, sizeof *items);
    ck_assert_uint_ge(capacity, 6);
    ck_assert_int_eq(items[2], 7);
    free(items);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("strings");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, words_are_compared_whole_and_in_any_case);
    tcase_add_test(tests, words_skip_empty_places_and_fields_keep_them);
    tcase_add_test(tests, text_grows_and_clears);
    tcase_add_loop_test(tests, quoting_leaves_only_printable_text, 0, CASES(QUOTES));
    tcase_add_test(tests, quoting_shortens_between_characters);
    tcase_add_test(tests, an_array_keeps_its_items_when_it_grows);
    tcase_add_test(tests, errors_nest);
    tcase_add_loop_test(tests, a_long_error_is_cut_between_characters, 0, 6);
    tcase_add_loop_test(tests, only_whole_decimal_numbers_parse, 0, CASES(NOT_NUMBERS));
    tcase_add_test(tests, numbers_reach_their_bounds);
    tcase_add_test(tests, patterns_give_their_groups);
    tcase_add_test(tests, taking_a_match_advances);
    tcase_add_test(tests, a_deep_match_outgrows_the_jit_stack);
    tcase_add_test(tests, threads_share_a_pattern);
    Suite *suite = suite_create("strings");
    suite_add_tcase(suite, tests);
    return suite;
}
