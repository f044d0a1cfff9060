/* Searches for several lines, on one thread and on more. */
#include "tests/search/stage.h"
#include "tests/support/suite.h"

typedef struct {
    SearchReport last[MAX_MULTI_PV];
} Lines;

static void keep_report(void *context, const SearchReport *report) {
    ((Lines *)context)->last[report->rank - 1] = *report;
}

START_TEST(several_lines_differ_and_come_in_order_on_any_threads) {
    enum { LINES = 3 };
    Stage stage;
    const Position *position = stage_opening(&stage, 2);
    SearchSettings settings = usual_settings();
    settings.multi_pv = LINES;
    settings.threads = _i;
    Searcher *searcher = searcher_create(1);
    Lines lines = {0};
    searcher_run(searcher, position, &(SearchLimits){.depth = 4}, &settings,
                 &(SearchSignals){false, false}, (SearchListener){keep_report, &lines});
    Plan plans[LINES];
    for (int rank = 0; rank < LINES; rank++) {
        check_line(position, &lines.last[rank].line);
        plans[rank] = plan_of_turn(lines.last[rank].line.turns);
        for (int better = 0; better < rank; better++) {
            ck_assert(!plan_resembles(&plans[rank], &plans[better]));
            ck_assert_int_le(lines.last[rank].score, lines.last[better].score);
        }
    }
    ck_assert_int_eq(lines.last[LINES].rank, 0);
    searcher_destroy(searcher);
}
END_TEST

START_TEST(where_turns_are_few_there_is_a_line_for_each) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A1A I1A m2B a25T i25T");
    SearchSettings settings = usual_settings();
    settings.multi_pv = 10;
    settings.threads = _i;
    Searcher *searcher = searcher_create(1);
    Lines lines = {0};
    searcher_run(searcher, position, &(SearchLimits){.depth = 2}, &settings,
                 &(SearchSignals){false, false}, (SearchListener){keep_report, &lines});
    ck_assert_msg(lines.last[2].rank == 3 && !lines.last[3].rank, "two moves, and a pass");
    searcher_destroy(searcher);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("threads");
    TCase *cases = tcase_create("threads");
    tcase_add_loop_test(cases, several_lines_differ_and_come_in_order_on_any_threads, 1, 4);
    tcase_add_loop_test(cases, where_turns_are_few_there_is_a_line_for_each, 1, 3);
    suite_add_tcase(suite, cases);
    return suite;
}
