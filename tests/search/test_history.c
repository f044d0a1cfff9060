/* What the annealer learns of single moves. */
#include "search/turns/history.h"
#include "src/book/book.h"
#include "src/game/board.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static Move step_from(int column) {
    return (Move){square_at(3, column), square_at(4, column)};
}

static Plan plan_of(int first, int second) {
    return (Plan){{step_from(first), step_from(second)}, NO_SQUARE, 2};
}

START_TEST(gains_come_to_predict_how_plans_differ) {
    static History history;
    static const int worth[] = {0, 30, -20, 12, 45};
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        int out = 1 + random_below(&random, 4);
        int in = 1 + random_below(&random, 4);
        Plan before = plan_of(0, out);
        Plan after = plan_of(in, 0);
        history_learn(&history, NORTH, &before, &after, worth[in] - worth[out]);
    }
    ck_assert_int_eq(*history_of(&history, NORTH, step_from(0)), 0);
    ck_assert_int_eq(*history_of(&history, SOUTH, step_from(1)), 0);
    for (int move = 2; move <= 4; move++) {
        int learnt = *history_of(&history, NORTH, step_from(move)) -
                     *history_of(&history, NORTH, step_from(1));
        ck_assert_int_le(abs(learnt - GAIN_SCALE * (worth[move] - worth[1])), GAIN_SCALE);
    }
}
END_TEST

START_TEST(a_move_that_cannot_be_made_sinks_but_not_for_ever) {
    static History history;
    for (int times = 0; times < 100000; times++)
        history_discourage(&history, NORTH, step_from(1));
    int gain = *history_of(&history, NORTH, step_from(1));
    ck_assert_int_lt(gain, -90 * GAIN_SCALE);
    ck_assert_int_ge(gain, -100 * GAIN_SCALE);
}
END_TEST

START_TEST(a_prior_is_a_moves_distance_from_the_policys_best) {
    static History history;
    static Position position;
    Map map;
    Setup setup;
    book_opening(1, 0, &setup);
    position_init(&position, &map, &setup, rules_of_preset(PRESET_STANDARD));
    Side side = position.turn.side;
    Square from = army_square(&position.armies[side], 3);
    int ahead = side == NORTH ? COLUMNS : -COLUMNS;
    Move best = {from, (Square)(from + ahead)};
    Move worse = {from, (Square)(from + ahead + 1)};
    history_note_policy(&history, &position, &(Extensions){2, {worse, best}, {20, 50}});
    const int16_t *priors = history.prior[side][3];
    ck_assert_int_eq(priors[window_cell_of(from, best.to)], 0);
    ck_assert_int_eq(priors[window_cell_of(from, worse.to)], -30);
    ck_assert_int_lt(priors[window_cell_of(from, (Square)(from + ahead - 1))], -30);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("history");
    TCase *cases = tcase_create("gains");
    tcase_add_test(cases, gains_come_to_predict_how_plans_differ);
    tcase_add_test(cases, a_move_that_cannot_be_made_sinks_but_not_for_ever);
    tcase_add_test(cases, a_prior_is_a_moves_distance_from_the_policys_best);
    suite_add_tcase(suite, cases);
    return suite;
}
