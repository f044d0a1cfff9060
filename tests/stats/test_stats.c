#include "tests/support/suite.h"
#include "tools/common/elo.h"
#include "tools/common/sprt.h"

#include <math.h>

static Tally pairs(int64_t lost, int64_t half, int64_t even, int64_t most, int64_t won) {
    return (Tally){2, {lost, half, even, most, won}};
}

static SprtReport run_sprt(SprtModel model, double elo0, double elo1, Tally tally) {
    Sprt sprt = {model, elo0, elo1, 0.05, 0.05};
    ck_assert_ptr_null(sprt_refusal(&sprt));
    return sprt_report(&sprt, &tally);
}

/* The next four tests hold values from fastchess's tests, to the digits that it gives. */
START_TEST(elo_and_normalized_elo_by_pairs) {
    Tally tally = pairs(34, 54, 63, 64, 75);
    EloReport report = elo_report(&tally);
    ck_assert_double_eq_tol(report.elo.value, 55.58, 0.01);
    ck_assert_double_eq_tol(report.elo.margin, 27.65, 0.01);
    ck_assert_double_eq_tol(report.normalized_elo.value, 57.94, 0.01);
    ck_assert_double_eq_tol(report.normalized_elo.margin, 28.28, 0.01);
}

START_TEST(superiority_by_pairs) {
    Tally tally = pairs(332, 433, 498, 333, 334);
    EloReport report = elo_report(&tally);
    ck_assert_double_eq_tol(report.elo.value, -8.64, 0.01);
    ck_assert_double_eq_tol(report.elo.margin, 10.33, 0.01);
    ck_assert_double_eq_tol(report.superiority, 0.0505, 0.0001);
}

START_TEST(normalized_sprt) {
    SprtReport report = run_sprt(SPRT_NORMALIZED, 0, 2, pairs(365, 16618, 36229, 16974, 390));
    ck_assert_double_eq_tol(report.llr, 2.25, 0.01);
    ck_assert_int_eq(report.verdict, SPRT_CONTINUE);
}

START_TEST(logistic_sprt) {
    SprtReport report = run_sprt(SPRT_LOGISTIC, 0.5, 2.5, pairs(223, 9863, 21279, 10037, 246));
    ck_assert_double_eq_tol(report.llr, -3.07, 0.01);
    ck_assert_int_eq(report.verdict, SPRT_ACCEPT_H0);
}

/* A score of 0.6 with a variance of 0.19 a game, so a standard error of 0.04359. */
START_TEST(elo_by_single_games) {
    Tally tally = tally_of_games(30, 20, 50);
    EloReport report = elo_report(&tally);
    ck_assert_double_eq_tol(report.score, 0.6, 1e-12);
    ck_assert_double_eq_tol(report.elo.value, 70.44, 0.01);
    ck_assert_double_eq_tol(report.elo.margin, 62.59, 0.01);
    ck_assert_double_eq_tol(report.normalized_elo.value, 79.71, 0.01);
    ck_assert_double_eq_tol(report.superiority, 0.9891, 0.0001);
}

/* Without draws each hypothesis is one coin, and the ratio has a closed form. */
START_TEST(sprt_without_draws_is_the_binomial_test) {
    Tally tally = tally_of_games(400, 0, 600);
    double chance = elo_expected_score(50);
    double expected = 600 * log(2 * chance) + 400 * log(2 * (1 - chance));
    ck_assert_double_eq_tol(run_sprt(SPRT_LOGISTIC, 0, 50, tally).llr, expected, 0.01);
    double normalized = (chance - 0.5) / sqrt(chance * (1 - chance)) * NORMALIZED_ELO_SCALE;
    ck_assert_double_eq_tol(run_sprt(SPRT_NORMALIZED, 0, normalized, tally).llr, expected, 0.01);
}

START_TEST(bounds_follow_alpha_and_beta) {
    Tally tally = pairs(0, 0, 0, 0, 0);
    SprtReport report = sprt_report(&(Sprt){SPRT_LOGISTIC, 0, 5, 0.05, 0.1}, &tally);
    ck_assert_double_eq_tol(report.lower_bound, -2.251, 0.001);
    ck_assert_double_eq_tol(report.upper_bound, 2.890, 0.001);
    ck_assert_double_eq(report.llr, 0);
}

START_TEST(senseless_tests_are_refused) {
    static const Sprt senseless[] = {
        {SPRT_LOGISTIC, 5, 5, 0.05, 0.05},   {SPRT_LOGISTIC, 0, 5, 0, 0.05},
        {SPRT_LOGISTIC, 0, 5, 0.5, 0.5},     {SPRT_LOGISTIC, 0, 5, 0.05, NAN},
        {SPRT_LOGISTIC, NAN, 5, 0.05, 0.05}, {SPRT_NORMALIZED, 0, 1e9, 0.05, 0.05}};
    for (size_t index = 0; index < sizeof senseless / sizeof *senseless; index++)
        ck_assert_ptr_nonnull(sprt_refusal(&senseless[index]));
}

START_TEST(a_clean_sweep_passes_but_one_pair_does_not) {
    SprtModel model = (SprtModel)_i;
    ck_assert_int_eq(run_sprt(model, 0, 30, pairs(0, 0, 0, 0, 1)).verdict, SPRT_CONTINUE);
    ck_assert_int_eq(run_sprt(model, 0, 30, pairs(0, 0, 1, 0, 0)).verdict, SPRT_CONTINUE);
    ck_assert_int_eq(run_sprt(model, 0, 30, pairs(0, 0, 0, 0, 100)).verdict, SPRT_ACCEPT_H1);
    ck_assert_int_eq(run_sprt(model, 0, 30, pairs(100, 0, 0, 0, 0)).verdict, SPRT_ACCEPT_H0);
    ck_assert_int_eq(run_sprt(model, 0, 30, pairs(0, 0, 1000, 0, 0)).verdict, SPRT_ACCEPT_H0);
}

START_TEST(level_results_favour_nobody) {
    for (int64_t count = 0; count < 3; count++) {
        Tally tally = pairs(0, 0, count, 0, 0);
        EloReport report = elo_report(&tally);
        ck_assert_double_eq(report.score, 0.5);
        ck_assert_double_eq(report.elo.value, 0);
        ck_assert_double_eq(report.superiority, 0.5);
    }
}

/* Every pattern of empty and full scores, from one sample to millions. */
START_TEST(figures_are_finite_and_change_sign_with_the_players) {
    int64_t count = (int64_t)pow(100, _i);
    for (int full = 0; full < 1 << PAIR_SCORES; full++) {
        Tally ours = pairs(0, 0, 0, 0, 0);
        Tally theirs = ours;
        for (int index = 0; index < PAIR_SCORES; index++)
            ours.counts[index] = theirs.counts[PAIR_SCORES - 1 - index] =
                count * (full >> index & 1);
        EloReport report = elo_report(&ours);
        ck_assert(isfinite(report.elo.margin + report.normalized_elo.margin));
        ck_assert_double_eq_tol(report.elo.value, -elo_report(&theirs).elo.value, 1e-6);
        ck_assert_double_eq_tol(report.superiority, 1 - elo_report(&theirs).superiority, 1e-9);
        for (int variant = 0; variant < 4; variant++) {
            SprtModel model = (SprtModel)(variant % 2);
            double elo = variant < 2 ? 5 : 1000;
            double llr = run_sprt(model, 0, elo, ours).llr;
            ck_assert_double_eq_tol(llr, -run_sprt(model, -elo, 0, theirs).llr,
                                    1e-3 * (1 + fabs(llr)));
        }
    }
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("stats");
    tcase_add_test(tests, elo_and_normalized_elo_by_pairs);
    tcase_add_test(tests, superiority_by_pairs);
    tcase_add_test(tests, normalized_sprt);
    tcase_add_test(tests, logistic_sprt);
    tcase_add_test(tests, elo_by_single_games);
    tcase_add_test(tests, sprt_without_draws_is_the_binomial_test);
    tcase_add_test(tests, bounds_follow_alpha_and_beta);
    tcase_add_test(tests, senseless_tests_are_refused);
    tcase_add_loop_test(tests, a_clean_sweep_passes_but_one_pair_does_not, 0, 2);
    tcase_add_test(tests, level_results_favour_nobody);
    tcase_add_loop_test(tests, figures_are_finite_and_change_sign_with_the_players, 0, 4);
    Suite *suite = suite_create("stats");
    suite_add_tcase(suite, tests);
    return suite;
}
