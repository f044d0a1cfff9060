#include "tests/protocol/engine.h"

#include "src/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static Process *running;
static Text answer;

Process *engine(void) {
    return running;
}

static void start(void) {
    running = PROCESS_START(ENGINE_PATH);
}

static void finish(void) {
    int status = process_finish(running);
    ck_assert_msg(!status && !*process_errors(running), "exit status %d; stderr: %.3000s", status,
                  process_errors(running));
    process_destroy(running);
    text_destroy(&answer);
}

TCase *engine_case(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, start, finish);
    suite_add_tcase(suite, tests);
    return tests;
}

const char *engine_ask(const char *format, ...) {
    char commands[1 << 14];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(length, sizeof commands);
    process_send(running, "%s\nisready", commands);
    text_clear(&answer);
    for (const char *line; (line = process_read_line(running));) {
        if (strcmp(line, "readyok") == 0)
            return text_string(&answer);
        text_printf(&answer, "%s\n", line);
    }
    process_wait(running);
    ck_abort_msg("the engine ended; stderr: %.3000s", process_errors(running));
    return "";
}

const char *engine_next_reply(void) {
    for (const char *line; (line = process_read_line(running));)
        if (!starts_with(line, "info "))
            return line;
    return "(the end of the output)";
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int count_lines(const char *text, const char *prefix) {
    int count = 0;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        count += starts_with(text, prefix);
    return count;
}
