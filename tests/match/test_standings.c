#include "tests/match/paper.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/event/scoreboard.h"
#include "tools/match/event/standings.h"
#include "tools/match/report/report.h"

enum { A, B, C, D, E };

/* After these three rounds of a Swiss, with byes for E, B and D, the points are
 *     A 1 2 2    B 0 1 1.5    C 0.5 0.5 1    D 0.5 0.5 1.5    E 1 2 3 */
static void play_swiss(Scoreboard *scoreboard) {
    paper_record(scoreboard, 0, (Pairing){A, B}, RESULT_NORTH_WINS);
    paper_record(scoreboard, 1, (Pairing){C, D}, RESULT_DRAW);
    paper_record(scoreboard, 2, (Pairing){D, A}, RESULT_SOUTH_WINS);
    paper_record(scoreboard, 3, (Pairing){E, C}, RESULT_NORTH_WINS);
    paper_record(scoreboard, 4, (Pairing){A, E}, RESULT_SOUTH_WINS);
    paper_record(scoreboard, 5, (Pairing){B, C}, RESULT_DRAW);
}

static const Standing *row_of(const Standing *rows, int engine) {
    while (rows->engine != engine)
        rows++;
    return rows;
}

START_TEST(tiebreaks_are_as_defined) {
    static const struct {
        double points, buchholz, sonneborn_berger, progressive;
    } expected[] = {[A] = {2, 6, 3, 5},
                    [B] = {1.5, 3, 0.5, 2.5},
                    [C] = {1, 6, 1.5, 2},
                    [D] = {1.5, 3, 0.5, 2.5},
                    [E] = {3, 3, 3, 6}};
    Event event = paper_event(FORMAT_SWISS, 5, 3, 1);
    Scoreboard scoreboard;
    Standing rows[MAX_ENGINES];
    scoreboard_init(&scoreboard, &event);
    play_swiss(&scoreboard);
    standings_rank(&scoreboard, tiebreak_default_order(), rows);
    for (int engine = A; engine <= E; engine++) {
        const Standing *row = row_of(rows, engine);
        ck_assert_double_eq(row->points, expected[engine].points);
        ck_assert_double_eq(row->tiebreaks[TIEBREAK_BUCHHOLZ], expected[engine].buchholz);
        ck_assert_double_eq(row->tiebreaks[TIEBREAK_SONNEBORN_BERGER],
                            expected[engine].sonneborn_berger);
        ck_assert_double_eq(row->tiebreaks[TIEBREAK_PROGRESSIVE], expected[engine].progressive);
    }
    double opposition = (row_of(rows, A)->rating.value + row_of(rows, C)->rating.value) / 2;
    ck_assert_double_eq_tol(row_of(rows, E)->tiebreaks[TIEBREAK_PERFORMANCE], opposition + 800, 1);
    ck_assert_double_eq_tol(row_of(rows, B)->tiebreaks[TIEBREAK_PERFORMANCE], opposition - 191, 1);
    ck_assert_int_eq(row_of(rows, B)->rank, 3);
    ck_assert_int_eq(row_of(rows, D)->rank, 3);
    ck_assert_int_eq(row_of(rows, C)->rank, 5);
    scoreboard_destroy(&scoreboard);
}
END_TEST

/* A and B end level. A won in the first round, and B beat the stronger opponent. */
START_TEST(the_order_of_the_tiebreaks_decides) {
    static const struct {
        const char *list;
        int rank_of_a, rank_of_b;
    } orders[] = {{"progressive,sb", 2, 3}, {"Sonneborn-Berger,progressive", 3, 2}, {"none", 2, 2}};
    Event event = paper_event(FORMAT_SWISS, 4, 3, 1);
    Scoreboard scoreboard;
    scoreboard_init(&scoreboard, &event);
    paper_record(&scoreboard, 0, (Pairing){A, D}, RESULT_NORTH_WINS);
    paper_record(&scoreboard, 1, (Pairing){B, C}, RESULT_DRAW);
    paper_record(&scoreboard, 2, (Pairing){C, A}, RESULT_NORTH_WINS);
    paper_record(&scoreboard, 3, (Pairing){D, B}, RESULT_DRAW);
    paper_record(&scoreboard, 4, (Pairing){A, B}, RESULT_DRAW);
    paper_record(&scoreboard, 5, (Pairing){C, D}, RESULT_NORTH_WINS);
    for (int index = 0; index < CASES(orders); index++) {
        TiebreakOrder order;
        Standing rows[MAX_ENGINES];
        ck_assert(tiebreak_read_order(span_of(orders[index].list), &order, &(Error){0}));
        standings_rank(&scoreboard, order, rows);
        ck_assert_int_eq(row_of(rows, A)->rank, orders[index].rank_of_a);
        ck_assert_int_eq(row_of(rows, B)->rank, orders[index].rank_of_b);
    }
    scoreboard_destroy(&scoreboard);
}
END_TEST

/* Three to one is 190.85 Elo. A and C never meet. */
START_TEST(ratings_chain_through_common_opponents) {
    Event event = paper_event(FORMAT_ROUND_ROBIN, 3, 4000, 1);
    Scoreboard scoreboard;
    EloEstimate ratings[MAX_ENGINES];
    scoreboard_init(&scoreboard, &event);
    for (int game = 0; game < 8000; game++)
        paper_record(&scoreboard, game, game < 4000 ? (Pairing){A, B} : (Pairing){B, C},
                     game % 4 ? RESULT_NORTH_WINS : RESULT_SOUTH_WINS);
    ratings_fit(&scoreboard, ratings);
    ck_assert_double_eq_tol(ratings[A].value, 190.85, 0.2);
    ck_assert_double_eq_tol(ratings[B].value, 0, 0.2);
    ck_assert_double_eq_tol(ratings[C].value, -190.85, 0.2);
    ck_assert_double_eq_tol(ratings[A].margin, 12.4, 0.1);
    scoreboard_destroy(&scoreboard);
}
END_TEST

START_TEST(an_arena_doubles_a_streak) {
    static const GameResult results[] = {RESULT_NORTH_WINS, RESULT_NORTH_WINS, RESULT_NORTH_WINS,
                                         RESULT_DRAW, RESULT_NORTH_WINS};
    Event event = paper_event(FORMAT_ARENA, 2, CASES(results), 1);
    Scoreboard scoreboard;
    double points[MAX_ENGINES];
    scoreboard_init(&scoreboard, &event);
    for (int game = 0; game < CASES(results); game++)
        paper_record(&scoreboard, game, (Pairing){A, B}, results[game]);
    scoreboard_arena_points(&scoreboard, points);
    ck_assert_double_eq(points[A], 2 + 2 + 4 + 2 + 2);
    ck_assert_double_eq(points[B], 1);
    scoreboard_destroy(&scoreboard);
}
END_TEST

/* Returns the number of games. */
static int record_pairs(Scoreboard *scoreboard, const int counts[PAIR_SCORES]) {
    static const GameResult as_north[] = {RESULT_SOUTH_WINS, RESULT_DRAW, RESULT_NORTH_WINS};
    int game = 0;
    for (int half_points = 0; half_points < PAIR_SCORES; half_points++)
        for (int pair = 0; pair < counts[half_points]; pair++, game += 2) {
            int first = half_points / 2;
            paper_record(scoreboard, game + 1, (Pairing){B, A},
                         as_north[2 - (half_points - first)]);
            paper_record(scoreboard, game, (Pairing){A, B}, as_north[first]);
        }
    return game;
}

START_TEST(a_match_is_reported_by_whole_pairs) {
    Event event = paper_event(FORMAT_ROUND_ROBIN, 2, 1000, 2);
    Scoreboard scoreboard;
    Progress progress;
    Text text = {0};
    scoreboard_init(&scoreboard, &event);
    progress_init(&progress, &scoreboard, 2000, 0);
    int games = record_pairs(&scoreboard, (const int[]){34, 54, 63, 64, 75});
    paper_record(&scoreboard, 0, (Pairing){A, B}, RESULT_NORTH_WINS); /* counted already */
    progress_write(&text, &progress, games * 3000);
    ck_assert_str_eq(text.bytes, "580/2000 games, score 57.9%, Elo +55.6 +/- 27.7, 1:11:00 left");

    paper_record(&scoreboard, games, (Pairing){A, B}, RESULT_NORTH_WINS); /* half a pair */
    report_write(&text, &scoreboard, &(Settings){.tiebreaks = tiebreak_default_order()});
    expect_contains(text.bytes, "Games: 581, Wins: 215, Losses: 122, Draws: 244");
    expect_contains(text.bytes, "Elo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28\n");
    expect_contains(text.bytes, "Ptnml(0-2): [34, 54, 63, 64, 75]\n");
    text_destroy(&text);
    scoreboard_destroy(&scoreboard);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("standings");
    TCase *cases = tcase_create("standings");
    tcase_add_test(cases, tiebreaks_are_as_defined);
    tcase_add_test(cases, the_order_of_the_tiebreaks_decides);
    tcase_add_test(cases, ratings_chain_through_common_opponents);
    tcase_add_test(cases, an_arena_doubles_a_streak);
    tcase_add_test(cases, a_match_is_reported_by_whole_pairs);
    suite_add_tcase(suite, cases);
    return suite;
}
