/* The clock and the adjudicator. */
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/play/adjudicator.h"
#include "tools/match/play/game_clock.h"

static void expect_go(const GameClock clocks[SIDES], int answers, const char *expected) {
    Text text = {0};
    game_clock_write_go(&text, clocks, NORTH, answers);
    ck_assert_str_eq(text_string(&text), expected);
    text_destroy(&text);
}

START_TEST(a_clock_gains_its_increment_once_a_turn_and_is_never_negative) {
    TimeControl control = {.base = 1000, .increment = 10, .margin = 500, .reads_clocks = true};
    GameClock clocks[SIDES] = {game_clock_start(&control), game_clock_start(&control)};
    clocks[NORTH].spent = 300000;
    expect_go(clocks, 1, "go ntime 700 stime 1000 ninc 10 sinc 10");
    clocks[NORTH].spent = 1200000;
    expect_go(clocks, 1, "go ntime 0 stime 1000 ninc 10 sinc 10");
    ck_assert_int_eq(game_clock_allowance(&clocks[NORTH]), 300000);
    game_clock_end_turn(&clocks[NORTH]);
    expect_go(clocks, 1, "go ntime 10 stime 1000 ninc 10 sinc 10");
}
END_TEST

START_TEST(a_period_gives_the_time_again) {
    TimeControl control = {.base = 1000, .period = 2, .depth = 3, .reads_clocks = true};
    TimeControl untimed = {.nodes = 1};
    GameClock clocks[SIDES] = {game_clock_start(&control), game_clock_start(&untimed)};
    clocks[NORTH].spent = 400000;
    game_clock_end_turn(&clocks[NORTH]);
    expect_go(clocks, 1, "go ntime 600 movestogo 1 depth 3");
    game_clock_end_turn(&clocks[NORTH]);
    expect_go(clocks, 1, "go ntime 1600 movestogo 2 depth 3");
}
END_TEST

START_TEST(a_turns_time_is_shared_among_its_answers) {
    TimeControl fixed = {.turn_time = 120};
    TimeControl hidden = {.base = 3000, .increment = 40};
    GameClock clocks[SIDES] = {game_clock_start(&fixed), game_clock_start(&fixed)};
    expect_go(clocks, 1, "go movetime 120");
    expect_go(clocks, 6, "go movetime 20");
    clocks[NORTH].spent = 500000;
    expect_go(clocks, 2, "go movetime 1");
    clocks[NORTH] = game_clock_start(&hidden);
    expect_go(clocks, 1, "go movetime 130");
    clocks[NORTH].left = 20000;
    expect_go(clocks, 1, "go movetime 10");
}
END_TEST

enum { SILENT = 77777, MATED = -77777, TURNS = 8 };

/* North has the first turn. The last score is the one that ends the game, if any does. */
static const struct {
    Adjudicator rules;
    GameResult result;
    int turns;
    int scores[TURNS];
} GAMES[] = {
    {{.turns = 0}, RESULT_UNFINISHED, 4, {0, 0, MATED, 900}},
    {{.draw = {0, 2, 10}}, RESULT_DRAW, 7, {0, 0, 11, 10, -10, 0, 0}},
    {{.draw = {5, 1, 10}}, RESULT_DRAW, 5, {0, 0, 0, 0, 0}},
    {{.draw = {0, 1, 10}}, RESULT_UNFINISHED, 4, {0, SILENT, 0, MATED}},
    {{.resign = {2, 500, false}}, RESULT_SOUTH_WINS, 7, {-500, 0, -499, 0, -500, 0, MATED}},
    {{.resign = {1, 500, true}}, RESULT_NORTH_WINS, 5, {0, -600, 499, -600, 500}},
    {{.resign = {1, 0, false}}, RESULT_UNFINISHED, 2, {SILENT, 1}},
};

START_TEST(scores_end_a_game_as_the_rules_say) {
    Adjudicator adjudicator = GAMES[_i].rules;
    for (int turn = 0; turn < GAMES[_i].turns; turn++) {
        PgnNote note = {.score_kind = PGN_CENTI, .score = GAMES[_i].scores[turn]};
        if (note.score == SILENT)
            note = (PgnNote){0};
        if (note.score == MATED)
            note = (PgnNote){.score_kind = PGN_MATE, .score = -2};
        ck_assert_int_eq(adjudicator_judge(&adjudicator, (Side)(turn % 2), note),
                         turn + 1 == GAMES[_i].turns ? GAMES[_i].result : RESULT_UNFINISHED);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("officials");
    TCase *cases = tcase_create("officials");
    tcase_add_test(cases, a_clock_gains_its_increment_once_a_turn_and_is_never_negative);
    tcase_add_test(cases, a_period_gives_the_time_again);
    tcase_add_test(cases, a_turns_time_is_shared_among_its_answers);
    tcase_add_loop_test(cases, scores_end_a_game_as_the_rules_say, 0, CASES(GAMES));
    suite_add_tcase(suite, cases);
    return suite;
}
