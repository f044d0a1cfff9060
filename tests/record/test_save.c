/* The rule for replacing a file. */
#include "src/platform/file.h"
#include "src/record/io/reader.h"
#include "src/record/io/save.h"
#include "tests/record/run.h"

static const struct {
    const char *old, *fresh;
    const char *lost, *lost_if_seen;
} SAVES[] = {
    {" \r\n", "pass", NULL, NULL},
    {"6I6J", "6I6J pass pass", NULL, NULL},
    {"6I6J {a} $1 (4H4J {b})", "6I6J,pass {z} {a} $1 (pass) (4H4J,pass {b} pass) pass", NULL, NULL},
    {"[White \"A\"]\npass *", "[White \"B\"]\npass 1-0", NULL, NULL},
    {"pass (6I6J) {a} $1", "pass $1 {a} (6I6J)", NULL, NULL},
    {"6I6J pass pass", "6I6J pass", "other turns", NULL},
    {"[Rules \"debord\"]\npass *", "pass", "another game", NULL},
    {"[White \"A\"]\npass *", "pass", "tags", NULL},
    {"pass 1-0", "pass", "a result", NULL},
    {"[TurnLimit \"9\"]\npass *", "pass", "a turn limit", NULL},
    {"pass {a}", "pass {b}", "comments", "comments"},
    {"{a} pass", "pass", "comments", "comments"},
    {"pass pass {a}", "pass", "other turns", "comments"},
    {"pass $1", "pass $2", "glyphs", "glyphs"},
    {"pass (6I6J pass pass)", "pass (6I6J pass)", "variations", "variations"},
    {"pass (6I6J {a})", "pass (6I6J)", "variations", "variations"},
    {"pass {+0.35/7}", "pass", "scores", "scores"},
    {"# mine\npass", "pass", "remarks", "remarks"},
    {"pass // mine", "pass", "remarks", "remarks"},
    {"pass *\n\n% mine", "pass", "remarks", "remarks"},
    {"My best game\npass", "pass", "titles", "titles"},
    {"pass *\n6I6J *", "pass", "several games", "several games"},
    {"6I6J *\npass *", "pass", "several games", "several games"},
    {"pass 1A1B", "pass", "not read as a game", "not read as a game"},
    {"Eggs and milk", "pass", "not read as a game", "not read as a game"}};

static void expect_text(const char *path, const char *wanted) {
    Text text = {0};
    ck_assert(file_read_bytes(path, MEBIBYTE, &text, &(Error){{0}}));
    ck_assert_str_eq(text_string(&text), wanted);
    text_destroy(&text);
}

START_TEST(a_save_is_refused_if_it_would_lose_something) {
    bool seen_before = _i % 2;
    const char *lost = seen_before ? SAVES[_i / 2].lost_if_seen : SAVES[_i / 2].lost;
    ScratchPath path = scratch_write("a.pgn", span_of(SAVES[_i / 2].old));
    GameRecord record = {0};
    Error error;
    ck_assert(record_parse(span_of(SAVES[_i / 2].fresh), (ReadOptions){0}, &record, &error));
    SeenFiles seen = {0};
    if (seen_before)
        seen_files_add(&seen, path.text);
    SaveOptions options = {.seen = &seen};
    ck_assert_int_eq(record_save(path.text, &record, RECORD_PGN, options, &error),
                     lost ? SAVE_REFUSED : SAVE_DONE);
    if (lost) {
        expect_contains(error.message, lost);
        expect_text(path.text, SAVES[_i / 2].old);
        options.overwrite = true;
        ck_assert_int_eq(record_save(path.text, &record, RECORD_PGN, options, &error), SAVE_DONE);
    }
    Text written = {0};
    ck_assert(record_write(&written, &record, RECORD_PGN, &error));
    expect_text(path.text, written.bytes);
    text_destroy(&written);
    seen_files_destroy(&seen);
    record_destroy(&record);
}

START_TEST(a_conversion_keeps_to_the_rule) {
    static const char remarked[] = "# Club night\npass *\n\n6I6J *\n";
    ScratchPath path = scratch_write("h.pgn", span_of(remarked));
    RECORD("", 2, "convert", path.text, "-o", path.text);
    expect_contains(run_errors(), "holds remarks or titles, which would be lost; name another");
    RECORD("pass *", 2, "convert", "-", "-o", path.text);
    expect_text(path.text, remarked);
    RECORD("", 0, "convert", path.text, "-o", path.text, "--overwrite");
    RECORD("", 0, "convert", path.text, "--tag", "Event=Club", "-o", path.text);
    RECORD("4H4J *\npass pass *\n6I6J *", 0, "convert", "-", "--tag=Event=Cup", "-o", path.text);
    RECORD("", 2, "convert", path.text, "--turn=0", "-o", path.text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("save");
    TCase *tests = run_create_case(suite);
    tcase_add_loop_test(tests, a_save_is_refused_if_it_would_lose_something, 0, 2 * CASES(SAVES));
    tcase_add_test(tests, a_conversion_keeps_to_the_rule);
    return suite;
}
