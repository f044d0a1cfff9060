/* The manual against the programs. */
#include "src/base/pattern.h"
#include "src/base/version.h"
#include "src/platform/file.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static Text read_page(const char *path) {
    Text text = {0};
    Error error;
    ck_assert_msg(file_read_text(path, MEBIBYTE, &text, &error), "%s", error.message);
    return text;
}

static bool begins(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

/* Of the search's lines any number may come, and of options too. Its choice of turn is free. */
static void expect_reply(Process *engine, char *expected) {
    if (begins(expected, "info ") || begins(expected, "option "))
        return;
    const char *line = NULL;
    do
        ck_assert_msg((line = process_read_line(engine)), "the output ended before %s", expected);
    while (begins(line, "info ") || begins(line, "option "));
    char *free_part = strstr(expected, "…");
    if (begins(expected, "bestmove ") && !strchr(expected, '('))
        free_part = strchr(expected, ' ') + 1;
    if (free_part)
        *free_part = '\0';
    ck_assert_msg(free_part ? begins(line, expected) : strcmp(line, expected) == 0,
                  "\"%s\" came for \"%s\"", line, expected);
}

START_TEST(the_frontends_transcript_replays) {
    static Pattern block = {.source = "(?s)```transcript\\n(.*?)```"};
    Text page = read_page("docs/frontends.md");
    Match match;
    ck_assert(pattern_match(&block, text_span(&page), &match));
    Process *engine = PROCESS_START(BUILD_FOLDER "/marengo");
    for (Span span; span_next_word(&match.groups[1], "\n", &span);) {
        char *line = strndup(span.start, span.length);
        if (begins(line, "> "))
            process_send(engine, "%s", line + 2);
        else if (!begins(line, "#"))
            expect_reply(engine, line);
        free(line);
    }
    ck_assert_int_eq(process_wait(engine), 0);
    ck_assert_str_eq(process_output(engine), "");
    process_destroy(engine);
    text_destroy(&page);
}
END_TEST

static const char *const PROGRAMS[] = {"marengo",      "marengo-compare", "marengo-match",
                                       "marengo-play", "marengo-record",  "marengo-train"};

static Process *ask(const char *program, const char *flag) {
    Text path = {0};
    text_printf(&path, BUILD_FOLDER "/%s", program);
    Process *process = PROCESS_START(text_string(&path), flag);
    text_destroy(&path);
    ck_assert_int_eq(process_finish(process), 0);
    return process;
}

/* The page without roff's escapes for hyphens and fonts. */
static Text read_man_page(const char *program) {
    Text path = {0};
    text_printf(&path, "man/%s.1", program);
    Text source = read_page(text_string(&path));
    Text plain = {0};
    for (const char *at = text_string(&source); *at; at++)
        if (*at != '\\')
            text_append_char(&plain, *at);
        else if (at[1] == 'f')
            at += 2;
    text_destroy(&source);
    text_destroy(&path);
    return plain;
}

static int expect_flags_in(const char *text, const char *other, const char *other_name) {
    static Pattern flag = {.source = "(?<![\\w-])--?[a-z][a-z-]*+"};
    int count = 0;
    Span rest = span_of(text);
    for (Match match; pattern_take(&flag, &rest, &match); count++)
        ck_assert_msg(strstr(other, quote_span(match.groups[0]).text), "%s lacks %s", other_name,
                      quote_span(match.groups[0]).text);
    return count;
}

START_TEST(the_man_page_and_the_help_have_the_same_flags) {
    Process *help = ask(PROGRAMS[_i], "--help");
    Text page = read_man_page(PROGRAMS[_i]);
    ck_assert_int_ge(expect_flags_in(process_output(help), text_string(&page), "the man page"), 4);
    char *example = strstr(text_string(&page), ".SH EXAMPLE");
    if (example)
        *example = '\0';
    ck_assert_int_ge(expect_flags_in(text_string(&page), process_output(help), "--help"), 4);
    text_destroy(&page);
    process_destroy(help);
}
END_TEST

START_TEST(each_program_tells_its_version) {
    Process *version = ask(PROGRAMS[_i], "--version");
    expect_contains(process_output(version), " " MARENGO_VERSION "\n");
    process_destroy(version);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("manual");
    TCase *cases = tcase_create("manual");
    tcase_add_test(cases, the_frontends_transcript_replays);
    tcase_add_loop_test(cases, the_man_page_and_the_help_have_the_same_flags, 0, CASES(PROGRAMS));
    tcase_add_loop_test(cases, each_program_tells_its_version, 0, CASES(PROGRAMS));
    suite_add_tcase(suite, cases);
    return suite;
}
