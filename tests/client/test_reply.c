#include "tests/support/suite.h"
#include "tools/common/reply.h"

static bool read_info(const char *line, SearchInfo *info) {
    return reply_read_info(line, info, &(InfoLine){0});
}

START_TEST(info_lines_add_up) {
    SearchInfo info = {0};
    ck_assert(read_info("info depth 7 seldepth 9 time 12 nodes 5000000000 score cp -35 "
                        "hashfull 1 nps 9 multipv 1 pv 6G7H pass",
                        &info));
    ck_assert_int_eq(info.selective_depth, 9);
    ck_assert_int_eq(info.nodes, 5000000000);
    ck_assert_int_eq(info.score_kind, SCORE_CENTI);
    ck_assert_int_eq(info.score, -35);
    ck_assert(read_info("INFO\tScore Mate +2 time 13.9", &info));
    ck_assert_int_eq(info.score_kind, SCORE_MATE);
    ck_assert_int_eq(info.score, 2);
    ck_assert_int_eq(info.milliseconds, 13);
    ck_assert_int_eq(info.depth, 7);
}

START_TEST(a_line_has_its_rank_chances_and_actions) {
    SearchInfo info = {0};
    InfoLine line;
    ck_assert(reply_read_info("info score cp 7 wdl 300 500 200 multipv 3 pv 6G7H,x9J pass "
                              "nodes 12",
                              &info, &line));
    ck_assert(line.rank == 3 && span_is(line.pv, "6G7H,x9J pass"));
    ck_assert(info.has_wdl && info.wdl[0] == 300 && info.wdl[2] == 200 && info.nodes == 12);
}

START_TEST(other_lines_and_senseless_numbers_change_nothing) {
    SearchInfo info = {.score_kind = SCORE_CENTI, .score = 5, .depth = 3};
    ck_assert(read_info("info string depth 9 score cp 80", &info));
    ck_assert(read_info("info depth -1 score cp 99999999999999999999999", &info));
    ck_assert(read_info("info depth 9x score cp", &info));
    ck_assert(read_info("info depth 9 score cp -900 lowerbound", &info));
    ck_assert(read_info("info depth 9 score UpperBound mate -1", &info));
    ck_assert(!read_info("information depth 9", &info));
    ck_assert_int_eq(info.depth, 3);
    ck_assert_int_eq(info.score, 5);
}

static void expect_bestmove(const char *line, const char *expected) {
    Span actions;
    ck_assert(reply_read_bestmove(line, &actions));
    ck_assert_msg(span_is(actions, expected), "%s", line);
}

START_TEST(bestmove_gives_the_actions_alone) {
    expect_bestmove("bestmove 6G7H,x9J ponder pass", "6G7H,x9J");
    expect_bestmove("BestMove  6G7H x9J", "6G7H x9J");
    expect_bestmove("bestmove (none)", "");
    expect_bestmove("bestmove", "");
    ck_assert(!reply_read_bestmove("bestmoves pass", &(Span){0}));
}

START_TEST(option_names_may_hold_spaces) {
    Span name;
    ck_assert(
        reply_read_option("option name Book type of play type string default <empty>", &name));
    ck_assert(span_is(name, "Book type of play"));
    ck_assert(!reply_read_option("option Hash", &name));
}

START_TEST(threats_and_captures_read_alike) {
    Span reply = span_of("info string threat win pass\nthreat win 2A1A\nTHREAT arsenal 8D 7D8D\n"
                         "threat capture 99Z x7H\ncapture 7H nonsense\ncapture 7H 6G6H,x7H\nok\n");
    static const int expected[][3] = {{THREATENS_WIN, NO_SQUARE, 1},
                                      {THREATENS_ARSENAL, 3 * COLUMNS + 7, 1},
                                      {THREATENS_UNIT, 7 * COLUMNS + 6, 2}};
    ReportedThreat threat;
    for (int index = 0; index < 3; index++) {
        ck_assert(reply_take_threat(&reply, &threat));
        ck_assert_int_eq(threat.target, expected[index][0]);
        ck_assert_int_eq(threat.square, expected[index][1]);
        ck_assert_int_eq(threat.turn.count, expected[index][2]);
    }
    ck_assert(!reply_take_threat(&reply, &threat));
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("reply");
    tcase_add_test(tests, threats_and_captures_read_alike);
    tcase_add_test(tests, info_lines_add_up);
    tcase_add_test(tests, a_line_has_its_rank_chances_and_actions);
    tcase_add_test(tests, other_lines_and_senseless_numbers_change_nothing);
    tcase_add_test(tests, bestmove_gives_the_actions_alone);
    tcase_add_test(tests, option_names_may_hold_spaces);
    Suite *suite = suite_create("reply");
    suite_add_tcase(suite, tests);
    return suite;
}
