#include "tests/play/fixture.h"

#include "src/notation/notation.h"
#include "src/record/open.h"

#include <stdio.h>
#include <unistd.h>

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
    LoadedGame loaded;
    Error error;
    bool read =
        load_game(scratch_path(name).text, (LoadOptions){.adopt_rules = true}, &loaded, &error);
    ck_assert_msg(read, "%s", error.message);
    text_clear(&steps);
    notation_write_actions(&steps, game_steps(loaded.game), game_step_count(loaded.game), ' ');
    loaded_game_destroy(&loaded);
    return text_string(&steps);
}

static void empty_state(void) {
    static const char *const names[] = {"marengo/autosave.kfen", "marengo/previous.kfen", "marengo",
                                        "saved.kfen"};
    for (int index = 0; index < CASES(names); index++)
        remove(scratch_path(names[index]).text);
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
