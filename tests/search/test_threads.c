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
    for (int rank = 0; rank < LINES; rank++) {
        check_line(position, &lines.last[rank].line);
        for (int better = 0; better < rank; better++) {
            ck_assert(!same_turn(lines.last[rank].line.turns, lines.last[better].line.turns));
            ck_assert_int_le(lines.last[rank].score, lines.last[better].score);
        }
    }
    ck_assert_int_eq(lines.last[LINES].rank, 0);
    searcher_destroy(searcher);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("threads");
    TCase *cases = tcase_create("threads");
    tcase_add_loop_test(cases, several_lines_differ_and_come_in_order_on_any_threads, 1, 4);
    suite_add_tcase(suite, cases);
    return suite;
}
