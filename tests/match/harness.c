#include "tests/match/harness.h"

#include "src/platform/clock.h"
#include "src/platform/file.h"
#include "tools/common/launch.h"

#include <poll.h>
#include <stdarg.h>
#include <unistd.h>

static char project[PATH_MAX];
static Text latest;

ScratchPath harness_project_path(const char *path) {
    ScratchPath whole;
    ck_assert_int_lt(snprintf(whole.text, sizeof whole.text, "%s/%s", project, path), PATH_MAX);
    return whole;
}

static void create_folder(void) {
    ck_assert_ptr_nonnull(getcwd(project, sizeof project));
    scratch_create();
    ck_assert_int_eq(symlink(harness_project_path(BUILD_FOLDER "/marengo-match").text,
                             scratch_path("match").text),
                     0);
    ck_assert_int_eq(symlink(harness_project_path(BUILD_FOLDER "/tests/fake-engine").text,
                             scratch_path("fake").text),
                     0);
}

static void enter_folder(void) {
    static const char *const files[] = {"results", "pgn", "log", "pids"};
    ck_assert_int_eq(chdir(scratch_path(".").text), 0);
    for (int index = 0; index < CASES(files); index++)
        unlink(files[index]);
    Text path = {0};
    text_printf(&path, "%s:%s", scratch_path(".").text, getenv("PATH"));
    setenv("PATH", text_string(&path), 1);
    text_destroy(&path);
}

static void leave_folder(void) {
    text_destroy(&latest);
    ck_assert_int_eq(chdir(project), 0);
}

TCase *harness_create_case(Suite *suite) {
    TCase *cases = tcase_create("marengo-match");
    tcase_set_timeout(cases, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(cases, create_folder, scratch_remove);
    tcase_add_checked_fixture(cases, enter_folder, leave_folder);
    suite_add_tcase(suite, cases);
    return cases;
}

Process *harness_start(const char *format, ...) {
    Text command = {0};
    text_append(&command, "match ");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    Argv words = {0};
    Error error;
    ck_assert_msg(argv_split(&words, text_string(&command), &error), "%s", error.message);
    Process *process = process_start((const char *const *)words.items);
    argv_destroy(&words);
    text_destroy(&command);
    return process;
}

const char *harness_finish(Process *process, int status) {
    int actual = process_finish(process);
    ck_assert_msg(actual == status, "exit status %d: %.900s", actual, process_errors(process));
    text_clear(&latest);
    text_printf(&latest, "%s%s", process_output(process), process_errors(process));
    process_destroy(process);
    return text_string(&latest);
}

const char *harness_read(const char *path) {
    Error error;
    text_clear(&latest);
    ck_assert_msg(file_read_text(path, 64 * MEBIBYTE, &latest, &error), "%s", error.message);
    return text_string(&latest);
}

int harness_count(const char *text, const char *part) {
    int count = 0;
    for (size_t length = strlen(part); *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

void harness_await_lines(const char *path, int lines) {
    int64_t deadline = clock_milliseconds() + PROCESS_PATIENCE_SECONDS * 1000;
    FILE *file = NULL;
    while (lines > 0) {
        file = file ? file : fopen(path, "r");
        int byte = file ? getc(file) : EOF;
        lines -= byte == '\n';
        if (byte != EOF)
            continue;
        ck_assert_msg(clock_milliseconds() < deadline, "%s lacks %d lines", path, lines);
        poll(NULL, 0, 2);
        if (file)
            clearerr(file);
    }
    if (file)
        fclose(file);
}

StoredGame *games_load(const char *path, int count) {
    StoredGame *games = calloc((size_t)count, sizeof *games);
    Span rest = span_of(harness_read(path));
    ck_assert_int_eq(harness_count(rest.start, "\n"), count);
    for (Span text; span_next_word(&rest, "\n", &text);) {
        StoredGame game = {0};
        Error error;
        ck_assert_msg(results_read(text, false, &game.record, &game.info, &error), "%s",
                      error.message);
        int number = game.info.game;
        ck_assert_msg(number <= count && !games[number - 1].info.game, "game %d", number);
        for (Side side = NORTH; side <= SOUTH; side++)
            game.names[side] = tags_get(&game.record.tags, tag_of_player(side));
        game.opening = json_string_value(json_object_get(game.info.source, "opening"));
        games[number - 1] = game;
    }
    return games;
}

void games_destroy(StoredGame *games, int count) {
    for (int index = 0; index < count; index++) {
        record_destroy(&games[index].record);
        match_info_destroy(&games[index].info);
    }
    free(games);
}
