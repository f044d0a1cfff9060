#include "tests/play/fixture.h"

#include "src/notation/notation.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "src/record/io/reader.h"
#include "tools/common/game_folder.h"

#include <stdio.h>

ScratchPath position_file(const char *pieces) {
    Span cells[SQUARES] = {0};
    Span rest = span_of(pieces);
    for (Span piece; span_next_word(&rest, " ", &piece);) {
        Span name;
        Square square = NO_SQUARE;
        span_next_field(&piece, '=', &name);
        ck_assert(notation_read_square(name, &square, &(Error){0}));
        cells[square] = piece;
    }
    Text rows = {0};
    for (int square = 0; square < SQUARES; square++) {
        text_append(&rows, square && square % COLUMNS == 0 ? "/" : "");
        text_append_span(&rows, cells[square].start ? cells[square] : span_of("_"));
    }
    ScratchPath path = scratch_write("position.kfen", text_span(&rows));
    text_destroy(&rows);
    return path;
}

const char *saved_steps(const char *name) {
    static Text steps;
    GameRecord record = {0};
    Error error;
    ck_assert_msg(record_load(scratch_path(name).text, (ReadOptions){0}, &record, &error), "%s",
                  error.message);
    text_clear(&steps);
    notation_write_actions(&steps, game_steps(record.game), game_step_count(record.game), ' ');
    record_destroy(&record);
    return text_string(&steps);
}

const char *kept_steps(size_t age) {
    GameFolder folder;
    SCOPED(GameList) games = {0};
    Error error;
    ck_assert(game_folder_init(&folder, NULL, &error) && game_folder_list(&folder, &games, &error));
    char name[64] = "";
    if (age < games.count)
        snprintf(name, sizeof name, "marengo/games/%s.pgn", games.entries[age].id);
    game_folder_destroy(&folder);
    return *name ? saved_steps(name) : "no game";
}

const char *file_text(const char *name) {
    static Text text;
    Error error;
    text_clear(&text);
    ck_assert_msg(file_read_text(scratch_path(name).text, MEBIBYTE, &text, &error), "%s",
                  error.message);
    return text_string(&text);
}

const char *converse(Process *process, const char *lines, int status) {
    static Text output;
    if (*lines)
        process_send(process, "%s", lines);
    int found = process_finish(process);
    ck_assert_msg(found == status, "status %d: %s", found, process_errors(process));
    text_clear(&output);
    text_printf(&output, "%s%s", process_output(process), process_errors(process));
    process_destroy(process);
    return text_string(&output);
}

const char *after(const char *text, const char *part) {
    const char *found = strstr(text, part);
    ck_assert_msg(found, "\"%.900s\" lacks \"%s\"", text, part);
    return found + strlen(part);
}

static void remove_entry(void *folder, const char *name) {
    Text path = {0};
    text_printf(&path, "%s/%s", (const char *)folder, name);
    remove(text_string(&path));
    text_destroy(&path);
}

static void empty_state(void) {
    ScratchPath folders[] = {scratch_path("marengo/games"), scratch_path("marengo"),
                             scratch_path("")};
    for (int index = 0; index < CASES(folders); index++)
        folder_list(folders[index].text, remove_entry, folders[index].text, &(Error){0});
}

static void enter(void) {
    empty_state();
    setenv("XDG_STATE_HOME", scratch_path("").text, true);
    setenv("TERM", "xterm", true);
    setenv("LC_ALL", "C.UTF-8", true);
    unsetenv("NO_COLOR");
    unsetenv("LINES");
    unsetenv("COLUMNS");
}

static void leave(void) {
    empty_state();
    scratch_remove();
}

TCase *play_test_case(const char *name) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(tests, scratch_create, leave);
    tcase_add_checked_fixture(tests, enter, NULL);
    return tests;
}
