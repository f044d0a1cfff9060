/* The manual against the programs. */
#include "src/base/pattern.h"
#include "src/base/version.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

#include <ctype.h>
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
                                       "marengo-play", "marengo-record",  "marengo-train",
                                       "marengo-web"};

static Process *ask(const char *program, const char *flag) {
    char *path = string_printf(BUILD_FOLDER "/%s", program);
    Process *process = PROCESS_START(path, flag);
    free(path);
    ck_assert_int_eq(process_finish(process), 0);
    return process;
}

/* Words are whole, so that -h is not found in --house-rules. */
START_TEST(the_man_page_has_every_word_of_the_help_in_order) {
    static Pattern word = {.source = "[\\w-]++"};
    char *command = string_printf("sed 's/\\\\f.//g; s/\\\\-/-/g; s/\\\\(aq/ /g; s/\\\\e/ /g' "
                                  "%s/man/%s.1",
                                  BUILD_FOLDER, PROGRAMS[_i]);
    Process *page = PROCESS_START("sh", "-c", command);
    ck_assert_int_eq(process_finish(page), 0);
    expect_contains(process_output(page), ".SH \"DESCRIPTION\"\n");
    expect_contains(process_output(page), ".TP\n");
    Process *help = ask(PROGRAMS[_i], "--help");
    Span wanted = span_after(span_of(process_output(help)), strlen("Usage:"));
    Span rest = span_of(strstr(process_output(page), "SYNOPSIS"));
    for (Match next, found; pattern_take(&word, &wanted, &next);)
        do
            ck_assert_msg(pattern_take(&word, &rest, &found), "the man page of %s lacks %s",
                          PROGRAMS[_i], quote_span(next.groups[0]).text);
        while (!span_is(found.groups[0], quote_span(next.groups[0]).text));
    free(command);
    process_destroy(page);
    process_destroy(help);
}
END_TEST

START_TEST(each_program_tells_its_version) {
    Process *version = ask(PROGRAMS[_i], "--version");
    expect_contains(process_output(version), " " MARENGO_VERSION "\n");
    process_destroy(version);
}
END_TEST

/* An anchor is a heading in lower case, with hyphens for spaces and no punctuation. */
static bool has_anchor(const char *path, Span anchor) {
    static Pattern heading = {.source = "(?m)^#++ (.*)"};
    Text page = read_page(path);
    Span rest = text_span(&page);
    bool found = false;
    for (Match match; !found && pattern_take(&heading, &rest, &match);) {
        Text name = {0};
        for (const char *at = match.groups[1].start; *at != '\n'; at++)
            if (isalnum((unsigned char)*at) || strchr(" -_", *at))
                text_append_char(&name, *at == ' ' ? '-' : *at);
        found = span_is(anchor, text_string(&name));
        text_destroy(&name);
    }
    text_destroy(&page);
    return found;
}

static void check_references(const char *path, Text *broken) {
    static Pattern link = {.source = "\\]\\((?!https?:)([^)#]*+)(?:#([^)]++))?\\)"};
    static Pattern source = {
        .source = "`((?:src|search|protocol|tools|tests|scripts|packaging|data)/[a-z0-9_./-]++)`"};
    Text page = read_page(path);
    Span rest = text_span(&page);
    for (Match match; pattern_take(&link, &rest, &match);) {
        Span name = match.groups[1].length ? match.groups[1] : span_of(file_base_name(path));
        char *target = string_printf("%.*s%.*s", (int)(file_base_name(path) - path), path,
                                     (int)name.length, name.start);
        if (file_status(target).kind == FILE_MISSING ||
            (match.groups[2].start && !has_anchor(target, match.groups[2])))
            text_printf(broken, "\n%s: %s", path, quote_span(match.groups[0]).text);
        free(target);
    }
    rest = text_span(&page);
    for (Match match; pattern_take(&source, &rest, &match);)
        if (file_status(quote_span(match.groups[1]).text).kind == FILE_MISSING)
            text_printf(broken, "\n%s: %s", path, quote_span(match.groups[0]).text);
    text_destroy(&page);
}

static void check_page(void *broken, const char *name) {
    if (!strstr(name, ".md"))
        return;
    char *path = string_printf("docs/%s", name);
    check_references(path, broken);
    Text readme = read_page("README.md");
    if (!strstr(text_string(&readme), path))
        text_printf(broken, "\nREADME.md does not list %s", path);
    text_destroy(&readme);
    free(path);
}

START_TEST(links_and_named_sources_exist) {
    Text broken = {0};
    check_references("README.md", &broken);
    check_references("data/README.md", &broken);
    ck_assert(folder_list("docs", check_page, &broken, &(Error){{0}}));
    ck_assert_msg(!broken.length, "%.3000s", text_string(&broken));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("manual");
    TCase *cases = tcase_create("manual");
    tcase_add_test(cases, the_frontends_transcript_replays);
    tcase_add_loop_test(cases, the_man_page_has_every_word_of_the_help_in_order, 0,
                        CASES(PROGRAMS));
    tcase_add_loop_test(cases, each_program_tells_its_version, 0, CASES(PROGRAMS));
    tcase_add_test(cases, links_and_named_sources_exist);
    suite_add_tcase(suite, cases);
    return suite;
}
