/* The clock and the adjudicator. */
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/game/match_game.h"
#include "tools/match/settings/time_control.h"

START_TEST(a_clock_gains_its_increment_once_a_turn_and_is_never_negative) {
    TimeControl control = {.base = 1000, .increment = 10, .margin = 500, .reads_clocks = true};
    GameClock clocks[SIDES] = {game_clock_start(&control), game_clock_start(&control)};
    ck_assert_int_eq(game_clock_limits(clocks, NORTH).turn_timeout, 1500);
    ck_assert(game_clock_end_turn(&clocks[NORTH], 1500000));
    GoLimits limits = game_clock_limits(clocks, SOUTH);
    ck_assert(limits.time[NORTH] == 10 && limits.time[SOUTH] == 1000 && !limits.movetime);
    ck_assert(!game_clock_end_turn(&clocks[NORTH], 510001));
}
END_TEST

START_TEST(a_period_gives_the_time_again) {
    TimeControl control = {.base = 1000, .period = 2, .depth = 3, .reads_clocks = true};
    TimeControl untimed = {.nodes = 1};
    GameClock clocks[SIDES] = {game_clock_start(&control), game_clock_start(&untimed)};
    game_clock_end_turn(&clocks[NORTH], 400000);
    GoLimits limits = game_clock_limits(clocks, NORTH);
    ck_assert(limits.time[NORTH] == 600 && limits.moves_to_go == 1 && !limits.has_clock[SOUTH]);
    game_clock_end_turn(&clocks[NORTH], 0);
    limits = game_clock_limits(clocks, NORTH);
    ck_assert(limits.time[NORTH] == 1600 && limits.moves_to_go == 2 && limits.depth == 3);
}
END_TEST

START_TEST(an_engine_without_clocks_gets_a_share_of_its_time) {
    TimeControl hidden = {.base = 3000, .increment = 40};
    GameClock clocks[SIDES] = {game_clock_start(&hidden), game_clock_start(&hidden)};
    ck_assert_int_eq(game_clock_limits(clocks, NORTH).movetime, 130);
    clocks[NORTH].left = 20000;
    ck_assert_int_eq(game_clock_limits(clocks, NORTH).movetime, 10);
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
        TurnNote note = {.score_kind = SCORE_CENTI, .score = GAMES[_i].scores[turn]};
        if (note.score == SILENT)
            note = (TurnNote){0};
        if (note.score == MATED)
            note = (TurnNote){.score_kind = SCORE_MATE, .score = -2};
        ck_assert_int_eq(adjudicator_judge(&adjudicator, (Side)(turn % 2), note),
                         turn + 1 == GAMES[_i].turns ? GAMES[_i].result : RESULT_UNFINISHED);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("clock");
    TCase *cases = tcase_create("clock");
    tcase_add_test(cases, a_clock_gains_its_increment_once_a_turn_and_is_never_negative);
    tcase_add_test(cases, a_period_gives_the_time_again);
    tcase_add_test(cases, an_engine_without_clocks_gets_a_share_of_its_time);
    tcase_add_loop_test(cases, scores_end_a_game_as_the_rules_say, 0, CASES(GAMES));
    suite_add_tcase(suite, cases);
    return suite;
}
