#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/record/results/results.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

/* A line as version 1 has it, around its opening. It must stay readable. */
static const char HEAD[] =
    "{\"version\":1,\"game\":7,\"round\":4,\"north\":\"\xc3\xa9 \\\"A\\\"\",\"south\":\"B\\\\\","
    "\"result\":\"0-1\",\"reason\":\"crash\",\"detail\":\"exited\",\"date\":"
    "\"2026-01-31T23:59:59Z\",\"seed\":5,\"rules\":\"debord\",\"house_rules\":\"networks=off\","
    "\"opening\":\"";
static const char TAIL[] =
    "\",\"moves\":[\"6I6J,4H4J,pass\",\"pass\",\"6J6K\"],\"notes\":[{\"cp\":-12,\"depth\":3,"
    "\"ms\":20},{\"mate\":2,\"ms\":0},{}],\"settings\":{\"rounds\":4}}\n";

static Text example(void) {
    Text text = {0};
    Game *game = deployment_start_game((RuleChoice){0});
    text_append(&text, HEAD);
    kfen_write(&text, game_position(game));
    text_append(&text, TAIL);
    game_destroy(game);
    return text;
}

static Text example_with(const char *old, const char *new) {
    Text whole = example();
    const char *found = strstr(text_string(&whole), old);
    ck_assert_ptr_nonnull(found);
    Text changed = {0};
    text_printf(&changed, "%.*s%s%s", (int)(found - whole.bytes), whole.bytes, new,
                found + strlen(old));
    text_destroy(&whole);
    return changed;
}

START_TEST(a_line_is_read_and_written_back) {
    Text text = example();
    GameRecord record = {0};
    MatchInfo info;
    Error error;
    ck_assert_msg(results_read(text_span(&text), _i, &record, &info, &error), "%s", error.message);
    ck_assert_int_eq(info.game, 7);
    ck_assert_int_eq(info.ending, ENDING_CRASH);
    ck_assert_str_eq(tags_get(&record.tags, "White"), "\xc3\xa9 \"A\"");
    ck_assert_int_eq(record.result, RESULT_SOUTH_WINS);
    const RecordItem *items = record.main.items;
    ck_assert_int_eq(items[0].note.score, -12);
    ck_assert_int_eq(items[1].note.score_kind, SCORE_MATE);
    ck_assert(!items[2].note.timed);
    ck_assert_str_eq(items[3].comment, "North loses by crash: exited");

    Text written = {0};
    results_write(&written, &record, &info);
    ck_assert_str_eq(text_string(&written), text_string(&text));
    text_destroy(&written);
    match_info_destroy(&info);
    record_destroy(&record);
    text_destroy(&text);
}

static const struct {
    const char *old, *new, *message;
} FLAWS[] = {
    {"\"version\":1", "\"version\":2", "version 2"},
    {"\"version\":1,", "", "no version"},
    {"\"game\":7", "\"game\":0", "out of range"},
    {"\"game\":7", "\"game\":4294967303", "out of range"},
    {"\"round\":4,", "", "round"},
    {"0-1", "*", "not a result"},
    {"crash", "ongoing", "not a reason"},
    {"debord", "chess", "standard"},
    {"6J6K", "K6", "turn 3"},
    {"6J6K", "6J6T", "turn 3: illegal action 6J6T"},
    {"6J6K", "", "no action"},
    {"6J6K", "pass,pass,pass,pass,pass,pass,pass", "action 7: the turn has ended"},
    {",{}]", "]", "one length"},
    {"{\"rounds\":4}", "4", "key \"settings\" is not an object"},
};

START_TEST(a_flaw_is_named) {
    Text text = example_with(FLAWS[_i].old, FLAWS[_i].new);
    GameRecord record = {0};
    MatchInfo info;
    Error error;
    ck_assert(!results_read(text_span(&text), false, &record, &info, &error));
    match_info_destroy(&info);
    record_destroy(&record);
    expect_contains(error.message, FLAWS[_i].message);
    ck_assert(!results_line_is_torn(text_span(&text)));
    text_destroy(&text);
}

START_TEST(an_array_of_results_is_named) {
    GameRecord record = {0};
    MatchInfo info;
    Error error;
    ck_assert(
        !results_read(span_of(_i ? "[" : "[{\"version\":1}]"), false, &record, &info, &error));
    match_info_destroy(&info);
    record_destroy(&record);
    expect_contains(error.message, "a JSON array");
}
END_TEST

START_TEST(every_beginning_of_a_line_is_torn) {
    Text text = example();
    for (size_t length = 1; length < text.length - strlen("\n"); length++)
        ck_assert(results_line_is_torn((Span){text.bytes, length}));
    ck_assert(!results_line_is_torn(span_of("my notes")));
    text_destroy(&text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("results");
    TCase *cases = tcase_create("results");
    tcase_add_loop_test(cases, a_line_is_read_and_written_back, 0, 2);
    tcase_add_loop_test(cases, a_flaw_is_named, 0, CASES(FLAWS));
    tcase_add_loop_test(cases, an_array_of_results_is_named, 0, 2);
    tcase_add_test(cases, every_beginning_of_a_line_is_torn);
    suite_add_tcase(suite, cases);
    return suite;
}
