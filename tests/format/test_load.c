#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/record/open.h"
#include "tests/format/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static LoadedGame load(const char *source) {
    LoadedGame loaded;
    Error error;
    ck_assert_msg(load_game(source, (LoadOptions){0}, &loaded, &error), "%s", error.message);
    return loaded;
}

static void expect_refusal(const char *source, const char *reason) {
    LoadedGame loaded;
    Error error;
    ck_assert(!load_game(source, (LoadOptions){0}, &loaded, &error));
    expect_contains(error.message, reason);
    ck_assert_ptr_null(loaded.game);
}

static const struct {
    const char *above, *between_rows, *below;
} LAYOUTS[] = {
    {"", "/", "/S/M/[]/4/[]"},
    {"\xef\xbb\xbf\r\n\r\n", "/\r\n  ", "/S/M/[]/4/[]\r\n\r\n"},
    {"\t", "\n\t", "\nS/M/[]/4/[]\n"},
    {"", "\n\n/", "\n/S\n/M\n/[]\n/4\n/[]"},
    {"My_game, 1/2 played\n# __________________________\n", "/\n// a row\n", "/S/M/[]/4/[]\n# end"},
    {"```text\n", "/", "/S/M/[]/4/[]\n```\n"},
    {"kfen ", "/", "/S/M/[]/4/[]\n"},
    {"[Saved game]\n{\"kfen_version\": \"1.0\", \"board_info\": {\"fen\": \"", "/",
     "\"},\r\n\"game_state\": {\"turn_number\": \"4\", \"current_player\": \"south\"}}"},
};

START_TEST(a_file_is_read_however_it_is_laid_out) {
    Line board = fixture_board(SKIRMISH, "");
    Text contents = {0};
    text_append(&contents, LAYOUTS[_i].above);
    Span row;
    for (Span rest = span_of(board.text); span_next_field(&rest, '/', &row);) {
        text_append_span(&contents, row);
        text_append(&contents, rest.start ? LAYOUTS[_i].between_rows : LAYOUTS[_i].below);
    }
    LoadedGame loaded = load(scratch_write("a game.kfen", text_span(&contents)).text);
    fixture_expect(loaded.game, SKIRMISH, "/S/M/[]/4/[]", "");
    loaded_game_destroy(&loaded);
    text_destroy(&contents);
}

static const char *const BAD_FILES[][2] = {
    {" \n", "bad.kfen: the file is empty"},
    {"Dear Alice,\n", "bad.kfen: neither a KFEN document nor a KFEN string"},
    {"# title\n{\n\"kfen_version\": ", "bad.kfen: invalid JSON at line 3"},
    {"[{}]", "bad.kfen: not a KFEN document"},
    {"_________________________\n", "bad.kfen: Invalid KFEN: it has 1 part;"},
};

START_TEST(a_bad_file_is_named) {
    expect_refusal(scratch_write("bad.kfen", span_of(BAD_FILES[_i][0])).text, BAD_FILES[_i][1]);
}

START_TEST(a_string_is_told_from_a_path) {
    LoadedGame loaded;
    Error error;
    Line kfen = fixture_board(SKIRMISH, "/S/M/[]/4/[]");
    ck_assert(load_game(kfen.text, (LoadOptions){.turn_limit = 3}, &loaded, &error));
    ck_assert_int_eq(game_outcome(loaded.game).condition, END_TURN_LIMIT);
    loaded_game_destroy(&loaded);
    expect_refusal(kfen.text + 1, "Invalid KFEN: row A has 24 squares");
    expect_refusal(kfen.text + COLUMNS + 1, "Invalid KFEN: it has 24 parts");
    expect_refusal("no-such-folder/my______game.kfen", "my______game.kfen: No such file");
    expect_refusal("my______game.kfen", "No such file");
    expect_refusal("", "expected a file or a KFEN string");
}

START_TEST(a_saved_game_loads) {
    Game *game = deployment_start_game((RuleChoice){0});
    Error error;
    ck_assert(notation_play(game, span_of("6I6J pass 15K14K"), &error));
    ScratchPath path = scratch_path("saved.kfen");
    ck_assert(document_save(path.text, game, (RuleChoice){0}, &(Metadata){0}, &error));
    LoadedGame loaded = load(path.text);
    fixture_expect_same(loaded.game, game);
    loaded_game_destroy(&loaded);
    game_destroy(game);
}

START_TEST(a_game_too_large_to_load_is_not_saved) {
    Game *game = deployment_start_game((RuleChoice){0});
    Text name = {0};
    for (int count = 0; count < DOCUMENT_SIZE_LIMIT / 32; count++)
        text_append(&name, "a name of thirty-two characters.");
    Metadata metadata = {.values[META_GAME_NAME] = name.bytes};
    int files = scratch_count();
    Error error;
    ck_assert(!document_save(scratch_path("huge").text, game, (RuleChoice){0}, &metadata, &error));
    expect_contains(error.message, "more than the 16 MiB");
    ck_assert_int_eq(scratch_count(), files);
    text_destroy(&name);
    game_destroy(game);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("load");
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, a_file_is_read_however_it_is_laid_out, 0, CASES(LAYOUTS));
    tcase_add_loop_test(tests, a_bad_file_is_named, 0, CASES(BAD_FILES));
    tcase_add_test(tests, a_string_is_told_from_a_path);
    tcase_add_test(tests, a_saved_game_loads);
    tcase_add_test(tests, a_game_too_large_to_load_is_not_saved);
    Suite *suite = suite_create("load");
    suite_add_tcase(suite, tests);
    return suite;
}
