#include "src/base/pattern.h"
#include "tests/record/run.h"

#include <stdlib.h>

#define FAKE BUILD_FOLDER "/tests/fake-engine"

START_TEST(annotate_flags_a_planted_blunder) {
    Text game = run_game(RACE, "1. pass {0.250s} {asleep} 2. 2A1A 0-1");
    for (int pass = 0; pass < 2; pass++) {
        RECORD(pass ? run_output() : game.bytes, 0, "annotate", "-", "--nodes=2000");
        expect_contains(run_output(), "1. pass $4 {-M1");
        expect_contains(run_output(), " 0.250s} {asleep}");
        expect_contains(run_output(), "10B11A {+M1})");
        expect_contains(run_output(), "2. 2A1A {+M1}");
        ck_assert_int_eq(run_count(run_output(), "$"), 1);
        ck_assert_int_eq(run_count(run_output(), "(1. "), 1);
        ck_assert_int_eq(
            run_count(run_output(),
                      "This loses the arsenal on 1A, and the game: in turn 2 South plays "),
            1);
        expect_contains(run_output(), "North could have won by taking the arsenal on 11A");
        expect_contains(run_errors(), "2/2 turns");
        expect_contains(run_errors(), "1 blunder, 0 mistakes");
    }
    RECORD(run_output(), 0, "check", "-");
    text_destroy(&game);
}

/* In each game of the file the one turn leaves open what its Loses tag names, and the engine had a
 * turn that left nothing open. */
START_TEST(planted_blunders_are_marked_with_their_reason) {
    RECORD("", 0, "annotate", "tests/record/blunders.pgn", "--nodes=1000", "--quiet");
    static Pattern game = {.source = "(?s)\\[Loses \"([^\"]++)\".*?\n\n(.*?)\n\n"};
    int games = 0;
    int explained = 0;
    Match match;
    for (Span rest = span_of(run_output()); pattern_take(&game, &rest, &match); games++) {
        char *turns = span_copy(match.groups[2]);
        char *victim = span_copy(match.groups[1]);
        explained += strchr(turns, '$') && strstr(turns, victim);
        free(turns);
        free(victim);
    }
    ck_assert_int_eq(games, 20);
    ck_assert_int_ge(explained, 19);
}

START_TEST(a_unit_given_away_is_marked_though_the_game_stays_won) {
    RECORD("_________________________/_______f______A__________/_________mmmm____________/"
           "__R____A_m_______________/_________m_______________/_________pX______________/"
           "_________mI______________/_________m__________f____/_________m__f____________/"
           "_____________I___________/_________________________/______________f__________/"
           "__f_I____________________/_i________mmmmmm_________/_______________p______f__/"
           "_______________m_________/_______________m____I____/_______________m__I___I__/"
           "___________________C_I__r/___________________W_Ka{i}__/N/"
           "M/[]/85/"
           "[]"
           " moves 22T23S pass",
           0, "annotate", "-", "--nodes=5000", "--quiet");
    expect_contains(run_output(), "22T23S,pass $");
    expect_contains(run_output(), " on 20T");
}

/* It passes, and scores 0 but for $SCORE once an infantry is on 6J, and $START before any move. */
static const char JUDGE[] =
    "while read -r word rest; do case $word in\n"
    "uci) echo uciok ;; isready) echo readyok ;;\n"
    "position) case $rest in */_____I___________________/*) score=$SCORE ;;\n"
    "  */N/M/?]/1/*) score=$START ;; *) score='cp 0' ;; esac ;;\n"
    "go) echo \"info depth 1 score $score pv pass\"; echo bestmove pass ;;\n"
    "esac; done\n";

static const char *judge(const char *game, const char *start, const char *score) {
    setenv("START", start, true);
    setenv("SCORE", score, true);
    char *engine = string_printf("sh '%s'", scratch_write("judge", span_of(JUDGE)).text);
    RECORD(game, 0, "annotate", "-", "--quiet", "--engine", engine);
    free(engine);
    for (char *end = strchr(run_output(), '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    return strstr(run_output(), "1. 6I6J");
}

static const char *const REVIEWED_TWICE[][2] = {
    {"1. 6I6J,pass *", "1. 6I6J,pass {+0.00/1} *"},
    {"1. 6I6J,pass $4 {Mine} (1. pass) *", "1. 6I6J,pass $4 {+0.00/1} {Mine} (1. pass) *"},
    {"1. 6I6J,pass $14 (1. 4H4J,pass {+1.00}) *",
     "1. 6I6J,pass $14 {+0.00/1} (1. 4H4J,pass {+1.00}) *"},
    {"1. 6I6J,pass $4 {North's chances fall from 50% to 15%.} (1. pass {+0.00/1}) *",
     "1. 6I6J,pass {+0.00/1} *"}};

START_TEST(a_second_review_replaces_its_own_marks_and_keeps_the_users) {
    const char *first = judge(REVIEWED_TWICE[_i][0], "cp 0", "cp 400");
    ck_assert_int_eq(run_count(first, "chances fall"), 1);
    ck_assert_int_eq(run_count(first, "$4"), 1);
    expect_contains(judge(first, "cp 0", "cp 0"), REVIEWED_TWICE[_i][1]);
}

START_TEST(a_verdict_that_the_user_has_edited_is_the_users) {
    char *first = strstr(judge("1. 6I6J,pass *", "cp 0", "cp 400"), "chances fall");
    first[0] = 'C';
    const char *second = judge(strstr(run_output(), "1. 6I6J"), "cp 0", "cp 0");
    expect_contains(second, "$4");
    expect_contains(second, "Chances fall");
}

START_TEST(a_forced_win_that_is_thrown_away_is_marked) {
    const char *turn = judge("1. 6I6J,pass *", "mate 3", _i ? "cp -900" : "cp 56");
    expect_contains(turn, _i ? "pass $6" : "pass $4");
    expect_contains(turn, "North had a forced win in 3 turns");
}

START_TEST(a_result_must_fit_the_board) {
    Text game = run_game(RACE, "1. 10B11A 0-1");
    RECORD(game.bytes, 1, "check", "-");
    expect_contains(run_output(), "ends 1-0 by arsenal_destruction");
    text_destroy(&game);
}

static const char *const BAD_ENGINES[][2] = {{"--engine=no-such-engine", "cannot start"},
                                             {"--engine=" FAKE " --fault=die", "signal 9"},
                                             {"--engine=" FAKE " --fault=hang", "--timeout"},
                                             {"--engine=" FAKE " --fault=error", "rather not"}};

START_TEST(an_engine_at_fault_is_named) {
    RECORD("", 2, "annotate", scratch_write("game", span_of("pass")).text, BAD_ENGINES[_i][0],
           _i == 2 ? "--timeout=1" : "--quiet");
    expect_contains(run_errors(), BAD_ENGINES[_i][1]);
    ck_assert_str_eq(run_output(), "");
}

START_TEST(an_engine_that_dies_is_started_again) {
    RECORD("pass pass", 0, "annotate", "-", "--engine", (FAKE " --fault=die --at=3"));
    expect_contains(run_output(), "2. pass {");
}

START_TEST(an_engine_may_give_one_action_at_a_time) {
    RECORD("pass pass", 0, "annotate", "-", "--engine", (FAKE " --one-action"), "--quiet");
    expect_contains(run_output(), "2. pass {");
    ck_assert_str_eq(run_errors(), "");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("annotate");
    TCase *tests = run_create_case(suite);
    tcase_add_test(tests, annotate_flags_a_planted_blunder);
    tcase_add_test(tests, planted_blunders_are_marked_with_their_reason);
    tcase_add_test(tests, a_unit_given_away_is_marked_though_the_game_stays_won);
    tcase_add_loop_test(tests, a_second_review_replaces_its_own_marks_and_keeps_the_users, 0,
                        CASES(REVIEWED_TWICE));
    tcase_add_test(tests, a_verdict_that_the_user_has_edited_is_the_users);
    tcase_add_loop_test(tests, a_forced_win_that_is_thrown_away_is_marked, 0, 2);
    tcase_add_test(tests, a_result_must_fit_the_board);
    tcase_add_loop_test(tests, an_engine_at_fault_is_named, 0, CASES(BAD_ENGINES));
    tcase_add_test(tests, an_engine_that_dies_is_started_again);
    tcase_add_test(tests, an_engine_may_give_one_action_at_a_time);
    return suite;
}
