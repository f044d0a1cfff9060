#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/platform/file.h"
#include "src/record/io/writer.h"
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static const char PROGRAM[] = BUILD_FOLDER "/marengo-compare";
static const char ENGINE[] = BUILD_FOLDER "/marengo";
static const char FAKE[] = BUILD_FOLDER "/tests/fake-engine";

#define FAKE_WITH(flags) (BUILD_FOLDER "/tests/fake-engine " flags)
#define COMPARE(input, status, ...) compare(input, status, PROCESS_START(PROGRAM, __VA_ARGS__))

/* Of the last run. */
static Text output, errors;

static void release(void) {
    text_destroy(&output);
    text_destroy(&errors);
}

static void compare(const char *input, int expected_status, Process *process) {
    release();
    if (*input)
        process_send_bytes(process, input, strlen(input));
    int status = process_finish(process);
    text_append(&output, process_output(process));
    text_append(&errors, process_errors(process));
    process_destroy(process);
    ck_assert_msg(status == expected_status, "status %d: %.900s%.900s", status,
                  text_string(&output), text_string(&errors));
}

static void expect_output(const char *part) {
    expect_contains(text_string(&output), part);
}

static void expect_errors(const char *part) {
    expect_contains(text_string(&errors), part);
}

static Text capture(Pattern *pattern, const Text *text) {
    Match match;
    ck_assert_msg(pattern_match(pattern, text_span(text), &match), "no %s", pattern->source);
    Text group = {0};
    text_append_span(&group, match.groups[1]);
    return group;
}

static Text kfen_after(const char *kfen, const char *moves) {
    Error error;
    Game *game = kfen ? kfen_read(span_of(kfen), rules_of_preset(PRESET_STANDARD), &error)
                      : deployment_start_game((RuleChoice){0});
    ck_assert(game && notation_play(game, span_of(moves), &error));
    Text text = {0};
    kfen_write(&text, game_position(game));
    game_destroy(game);
    return text;
}

START_TEST(perft_finds_where_two_rule_sets_part) {
    static Pattern row = {.source = "(?m)^standard (\\S+) 83 342 31567$"};
    static Pattern way = {.source = "Moves: (\\S+ \\S+)\\n"};
    Text data = {0};
    ck_assert(file_read_text("data/perft.txt", MEBIBYTE, &data, &(Error){{0}}));
    Text start = capture(&row, &data);
    COMPARE("", 1, "perft", ENGINE, (BUILD_FOLDER "/marengo --rules pykrieg"), start.bytes, "3");
    expect_output("depth 2: both 342\ndepth 3: A 31567, B 31569\n");
    expect_output("Only in B: ");
    Text moves = capture(&way, &output);
    Text there = kfen_after(start.bytes, moves.bytes);
    expect_output(there.bytes);
    COMPARE("", 0, "perft", ENGINE, (BUILD_FOLDER "/marengo --rules pykrieg"), start.bytes, "3",
            "--rules", "debord");
    expect_output("depth 3: both 10856\nThe engines agree");
    text_destroy(&there);
    text_destroy(&moves);
    text_destroy(&start);
    text_destroy(&data);
}

static const char *const STYLES[] = {"plain", "commas", "table", "depths", "late --crlf"};

START_TEST(perft_reads_every_style_of_reply) {
    Text fake = {0};
    text_printf(&fake, "%s --perft=%s", FAKE, STYLES[_i]);
    Text kfen = kfen_after(NULL, "4H4J");
    ScratchPath file = scratch_write("start.kfen", text_span(&kfen));
    COMPARE("", 0, "perft", FAKE, fake.bytes, file.text, "2");
    text_append(&fake, " --omit=19K17J");
    COMPARE("", 1, "perft", FAKE, fake.bytes, file.text, "2");
    expect_output("Moves: pass\n  Only in A: 19K17J (B refuses it: error Invalid move");
    text_destroy(&kfen);
    text_destroy(&fake);
}

START_TEST(perft_sees_faults_that_cancel_in_the_total) {
    COMPARE("", 1, "perft", FAKE_WITH("--omit=4H4J --lenient"), FAKE_WITH("--omit=3H3J"),
            "startpos", "2");
    expect_output("depth 1: A 137, B 137, but not action by action\n");
    expect_output("Only in A: 3H3J (B refuses it");
    expect_output("Only in B: 4H4J (A accepts it all the same)");
}

START_TEST(the_kfen_is_worked_out_if_neither_engine_gives_it) {
    COMPARE("pass", 1, "moves", FAKE_WITH("--perft=depths"),
            FAKE_WITH("--perft=depths --omit=19K17J"), "-");
    Text kfen = kfen_after(NULL, "pass");
    expect_output(kfen.bytes);
    text_destroy(&kfen);
}

START_TEST(options_are_set_only_when_asked) {
    COMPARE("", 0, "--verbose", "perft", FAKE, FAKE, "startpos", "1");
    expect_errors("B < go perft 1\n");
    ck_assert_ptr_null(strstr(errors.bytes, "setoption"));
    COMPARE("", 0, "perft", FAKE, FAKE_WITH("--no-options"), "startpos", "1", "--verbose",
            "--house-rules=relays-support=on", "--option", "Clear Hash");
    expect_errors("A < setoption name HouseRules value relays-support=on\n");
    expect_errors("warning: B lists no option Clear Hash");
}

START_TEST(moves_compares_the_end_or_all_of_each_game) {
    static const char games[] =
        "# two games\r\nposition startpos moves pass PASS\r\n\r\n4h4j,pass 17N19N pass";
    COMPARE(games, 0, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-");
    expect_output("2 games, 2 positions: the engines agree.\n");
    COMPARE(games, 1, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-", "--full-game");
    expect_output("Game 1 (line 2), after 1 action: the legal actions differ\n");
    expect_output("Game 2 (line 4), after 3 actions");
    expect_output("Only in A: 19K17J (B refuses it");
    expect_output("2 games, 8 positions: the engines differ in 2 games.\n");
}

START_TEST(games_are_read_as_people_type_them) {
    COMPARE("1. 4h 4j; pass 2. -- *\n", 1, "moves", FAKE, FAKE_WITH("--omit=3H3J"), "-");
    expect_output("Moves: 4H4J pass pass\n");
}

/* The first report comes while the input is still open, so no file is ever held whole. */
START_TEST(games_are_compared_as_they_come) {
    Process *process = PROCESS_START(PROGRAM, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-");
    for (int game = 0; game < 3; game++)
        process_send(process, "startpos moves pass");
    process_read_until(process, "Game 1 (line 1)");
    compare("", 1, process);
}

START_TEST(workers_do_not_change_the_report) {
    Text games = {0};
    for (int game = 0; game < 6; game++)
        text_append(&games, game % 3 ? "pass\n" : "pass pass pass pass pass pass pass\n");
    COMPARE(games.bytes, 1, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-", "--full-game");
    Text alone = output;
    output = (Text){0};
    COMPARE(games.bytes, 1, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-", "--full-game",
            "--workers", "3");
    ck_assert(!strcmp(output.bytes, alone.bytes));
    text_destroy(&alone);
    text_destroy(&games);
}

START_TEST(a_game_that_one_refuses_is_a_difference_and_that_both_do_is_trouble) {
    COMPARE("pass 19K17J pass pass", 1, "moves", FAKE, FAKE_WITH("--omit=19K17J"), "-");
    expect_output("after 2 actions: only one engine accepts it");
    expect_output("  B: error Invalid move");
    COMPARE("pass 1A2A pass\npass", 2, "moves", FAKE, FAKE, "-");
    expect_output("after 2 actions: both engines refuse it");
}

START_TEST(moves_reads_each_format) {
    Text first = kfen_after(NULL, "3H3J pass pass");
    Error error;
    Game *game = kfen_read(text_span(&first), rules_of_preset(PRESET_STANDARD), &error);
    ck_assert(notation_play(game, span_of("4H4J pass"), &error));
    Text file = {0};
    GameRecord record = {0};
    if (_i == 0)
        text_printf(&file, "history %s moves 4H4J pass\n", first.bytes);
    else if (_i == 1)
        text_printf(&file,
                    "```\n// Mine\n[FEN \"%s\"]\n1. 4H4J,pass!? $3 (1. pass (1. x1A) {)}) ; a "
                    "remark\n½-½\n```",
                    first.bytes);
    else if (_i == 2)
        text_printf(
            &file,
            "{\"version\":1,\"game\":1,\"round\":1,\"north\":\"a\",\"south\":\"b\","
            "\"result\":\"1-0\",\"reason\":\"crash\",\"detail\":\"\",\"date\":\"\","
            "\"seed\":1,\"rules\":\"standard\",\"house_rules\":\"\",\"opening\":\"%s\","
            "\"moves\":[\"4H4J,pass\"],\"notes\":[{}],\"settings\":{}}\n{\"version\":1,\"ga",
            first.bytes);
    else
        ck_assert(record_of_game(&record, game, (RuleChoice){0}, NULL, &error) &&
                  record_write(&file, &record, _i == 3 ? RECORD_PGN : RECORD_DOCUMENT, &error));
    record_destroy(&record);
    COMPARE("", 1, "moves", FAKE, FAKE_WITH("--omit=19K17J"),
            scratch_write("games", text_span(&file)).text);
    expect_output(first.bytes);
    expect_output("Moves: 4H4J pass\n");
    expect_output("1 game, 1 position");
    game_destroy(game);
    text_destroy(&file);
    text_destroy(&first);
}

static const struct {
    const char *input, *arguments[8], *message;
} TROUBLES[] = {
    {"", {PROGRAM}, "name a command"},
    {"", {PROGRAM, "perft", FAKE, FAKE, "startpos"}, "perft takes A B POSITION DEPTH"},
    {"", {PROGRAM, "perft", FAKE, FAKE, "startpos", "deep"}, "DEPTH must be a number"},
    {"", {PROGRAM, "--quickly"}, "no such option: --quickly"},
    {"", {PROGRAM, "--timeout"}, "--timeout needs a value"},
    {"", {PROGRAM, "--timeout=nan"}, "a number of seconds"},
    {"", {PROGRAM, "--rules=chess"}, "--rules: "},
    {"", {PROGRAM, "--option=Seed=1\nquit"}, "control character"},
    {"", {PROGRAM, "perft", FAKE, FAKE, "missing.kfen", "1"}, "missing.kfen: No such file"},
    {"", {PROGRAM, "perft", FAKE, "./missing", "startpos", "1"}, "cannot start B"},
    {"", {PROGRAM, "perft", FAKE, FAKE_WITH("--plain"), "startpos", "1"}, "answers neither"},
    {"",
     {PROGRAM, "perft", FAKE, FAKE_WITH("--fault=crash"), "startpos", "1"},
     "exited with status 3"},
    {"",
     {PROGRAM, "perft", FAKE_WITH("--fault=hang"), FAKE, "startpos", "1", "--timeout=0.2"},
     "--timeout sets"},
    {"",
     {PROGRAM, "perft", FAKE, FAKE, "startpos", "1", "--option=Seed=x"},
     "refused the option Seed"},
    {"", {PROGRAM, "moves", FAKE, FAKE, "-"}, "there is no game"},
    {"pass\nH4H5", {PROGRAM, "moves", FAKE, FAKE, "-"}, "line 2: game 1: illegal action H4H5"},
    {"[Event \"\"]\n1. pass {open",
     {PROGRAM, "moves", FAKE, FAKE, "-"},
     "line 2: game 1: a comment is not closed"},
    {"pass\npass\npass",
     {PROGRAM, "moves", FAKE, FAKE_WITH("--fault=die --on=legalmoves"), "-", "--workers=2"},
     "killed by signal 9"},
};

START_TEST(trouble_has_a_message_and_status_2) {
    compare(TROUBLES[_i].input, 2, process_start(TROUBLES[_i].arguments));
    expect_errors(TROUBLES[_i].message);
}

START_TEST(help_goes_to_standard_output) {
    COMPARE("", 0, "perft", "--help");
    expect_output("Usage: marengo-compare perft A B POSITION DEPTH");
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("compare");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_test(tests, perft_finds_where_two_rule_sets_part);
    tcase_add_loop_test(tests, perft_reads_every_style_of_reply, 0, CASES(STYLES));
    tcase_add_test(tests, perft_sees_faults_that_cancel_in_the_total);
    tcase_add_test(tests, the_kfen_is_worked_out_if_neither_engine_gives_it);
    tcase_add_test(tests, options_are_set_only_when_asked);
    tcase_add_test(tests, moves_compares_the_end_or_all_of_each_game);
    tcase_add_test(tests, games_are_read_as_people_type_them);
    tcase_add_test(tests, games_are_compared_as_they_come);
    tcase_add_test(tests, workers_do_not_change_the_report);
    tcase_add_test(tests, a_game_that_one_refuses_is_a_difference_and_that_both_do_is_trouble);
    tcase_add_loop_test(tests, moves_reads_each_format, 0, 5);
    tcase_add_loop_test(tests, trouble_has_a_message_and_status_2, 0, CASES(TROUBLES));
    tcase_add_test(tests, help_goes_to_standard_output);
    Suite *suite = suite_create("compare");
    suite_add_tcase(suite, tests);
    return suite;
}
