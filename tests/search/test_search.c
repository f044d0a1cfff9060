/* Whole searches: legal, repeatable, within their limits, and good enough for plain cases. */
#include "search/base/score.h"
#include "search/root.h"
#include "search/root_turns.h"
#include "src/game/makemove.h"
#include "tests/search/stage.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

START_TEST(every_path_plays_the_same_legal_line_under_any_rules) {
    Random random = {(uint64_t)_i};
    Stage stage;
    const Position *position = stage_random(&stage, &random);
    SearchSettings settings = usual_settings();
    SearchReport best = search_afresh(position, (SearchLimits){.nodes = 300}, settings);
    check_line(position, &best.line);
    for (settings.path = SIMD_PORTABLE; settings.path < simd_best(); settings.path++) {
        SearchReport report = search_afresh(position, (SearchLimits){.nodes = 300}, settings);
        ck_assert(same_turn(&report.line.turns[0], &best.line.turns[0]));
        ck_assert_int_eq(report.score, best.score);
        ck_assert_uint_eq(report.nodes, best.nodes);
    }
}
END_TEST

START_TEST(clearing_makes_it_as_new_and_the_seed_varies_it) {
    Stage stage;
    const Position *position = stage_opening(&stage, 0);
    SearchLimits limits = {.nodes = 200};
    SearchSettings settings = usual_settings();
    Searcher *searcher = searcher_create(1);
    Turn first = search_with(searcher, position, limits, settings).line.turns[0];
    int different = 0;
    for (settings.seed = 1; settings.seed <= 4; settings.seed++)
        different +=
            !same_turn(search_with(searcher, position, limits, settings).line.turns, &first);
    ck_assert_int_gt(different, 0);
    searcher_clear(searcher);
    SearchReport again = search_with(searcher, position, limits, usual_settings());
    ck_assert(same_turn(again.line.turns, &first));
    searcher_destroy(searcher);
}
END_TEST

START_TEST(it_keeps_to_nodes_and_depth) {
    Stage stage;
    const Position *position = stage_opening(&stage, 1);
    SearchReport report = search_afresh(position, (SearchLimits){.nodes = 777}, usual_settings());
    ck_assert_uint_eq(report.nodes, 777);
    report = search_afresh(position, (SearchLimits){.depth = 4}, usual_settings());
    ck_assert_int_eq(report.depth, 4);
    ck_assert_msg(report.line.count >= 2, "it sees the reply");
}
END_TEST

START_TEST(a_search_stopped_at_once_still_takes_a_free_unit) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A I10G I10H a10T i10J i10T");
    Searcher *searcher = searcher_create(1);
    SearchSettings settings = usual_settings();
    SearchReport report = searcher_run(searcher, position, &(SearchLimits){0}, &settings,
                                       &(SearchSignals){true, false}, (SearchListener){0});
    play_checked(&stage.position, report.line.turns);
    ck_assert_int_eq(bits_count(position->armies[SOUTH].alive), 1);
    searcher_destroy(searcher);
}
END_TEST

static const struct {
    const char *pieces;
    EndCondition condition;
} WINS[] = {
    {"A10A I10G I10H a10T i10J", END_UNIT_ELIMINATION},
    {"A10A C10R a10T i1T r2T", END_ARSENAL_DESTRUCTION},
    {"A4R C8R a10T f10J k10J k10K", END_NETWORK_COLLAPSE},
    /* The attacker is woken by two moves, neither of which wakes it alone. */
    {"A15A I15H I16I C17K a1T r15M i3M", END_NETWORK_COLLAPSE},
};

START_TEST(it_takes_a_win) {
    Stage stage;
    const Position *position = stage_pieces(&stage, WINS[_i].pieces);
    SearchReport report = search_afresh(position, (SearchLimits){.depth = 1}, usual_settings());
    ck_assert_int_eq(report.mate, 1);
    play_checked(&stage.position, report.line.turns);
    ck_assert_int_eq(position->outcome.condition, WINS[_i].condition);
    ck_assert_int_eq(position->outcome.winner, NORTH);
}
END_TEST

START_TEST(it_saves_its_last_arsenal) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A K9A K8A I7A a10T c10C i10T");
    for (int turn = 0; turn < 2; turn++)
        play_checked(
            &stage.position,
            search_afresh(position, (SearchLimits){.nodes = 500}, usual_settings()).line.turns);
    ck_assert_int_eq(position->armies[NORTH].arsenal_count, 1);
}
END_TEST

START_TEST(of_lost_turns_it_takes_the_slowest_and_then_the_best_looking) {
    static RootTurns root;
    static const struct { int plies, looks; } lost[] = {{6, -900}, {4, 100}, {6, -200}, {6, -500}};
    root_turns_init(&root, (RootShape){1, 1, 0});
    for (int index = 0; index < CASES(lost); index++)
        root_turns_enter(&root, NULL,
                         &(RootTurn){.candidate.score = lost[index].looks,
                                     .key = (uint64_t)index,
                                     .score = lost[index].plies - SCORE_WIN,
                                     .forced = true});
    RootTurn best;
    root_turns_leaders(&root, &best, 1);
    ck_assert_uint_eq(best.key, 2);
    root_turns_destroy(&root);
}
END_TEST

START_TEST(the_turn_limit_makes_a_lead_a_draw) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A1A K1A K2A C3A C4A I5A a25T i25T");
    SearchSettings settings = usual_settings();
    ck_assert_int_gt(search_afresh(position, (SearchLimits){.depth = 4}, settings).score, 100);
    settings.turn_limit = 2;
    ck_assert_int_eq(search_afresh(position, (SearchLimits){.depth = 4}, settings).score, 0);
}
END_TEST

START_TEST(a_reported_score_gives_up_a_share_of_its_gain_and_no_loss) {
    Stage stage;
    Root root = {.position = stage_opening(&stage, 0), .static_score = -300};
    ck_assert_int_eq(root_fair_score(&root, -700), -700);
    ck_assert_int_eq(root_fair_score(&root, -200), -200 - STATIC_SHARE);
    ck_assert_int_eq(root_fair_score(&root, 2000), 2000 - MOST_LUCK);
    ck_assert_int_eq(root_fair_score(&root, SCORE_WIN - 3), SCORE_WIN - 3);
    root.conditions.turn_limit = root.position->turn.number + 1;
    ck_assert_int_eq(root_fair_score(&root, 0), 0);
}
END_TEST

START_TEST(each_level_searches_more_than_the_last) {
    Stage stage;
    const Position *position = stage_opening(&stage, 3);
    SearchSettings settings = usual_settings();
    uint64_t nodes = 0;
    for (settings.level = 0; settings.level <= MAX_LEVEL; settings.level++) {
        SearchReport report = search_afresh(position, (SearchLimits){.nodes = 12000}, settings);
        check_line(position, &report.line);
        ck_assert_uint_gt(report.nodes, nodes);
        nodes = report.nodes;
    }
}
END_TEST

START_TEST(a_levels_nodes_are_for_the_whole_turn) {
    Stage stage;
    const Position *position = stage_opening(&stage, 3);
    SearchSettings settings = usual_settings();
    settings.level = 3;
    Searcher *searcher = searcher_create(1);
    Turn turn = search_with(searcher, position, (SearchLimits){0}, settings).line.turns[0];
    make_action(&stage.position, turn.actions[0]);
    SearchReport rest = search_with(searcher, position, (SearchLimits){0}, settings);
    ck_assert_uint_eq(rest.nodes, 0);
    ck_assert(action_equal(rest.line.turns[0].actions[0], turn.actions[1]));
    searcher_destroy(searcher);
}
END_TEST

static bool begins_with(const Turn *turn, const Turn *start) {
    Turn cut = *turn;
    cut.count = int_min(cut.count, start->count);
    return same_turn(&cut, start);
}

START_TEST(it_searches_only_turns_that_begin_as_asked) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A I10G I10H I9G a10T i10J i10T");
    Action aside = action_move(square_at(7, 9), square_at(6, 10));
    const Turn starts[] = {{1, {aside}},
                           {1, {action_plain(ACTION_PASS)}},
                           {2, {aside, action_attack(square_at(9, 9))}}};
    SearchLimits limits = {.nodes = 400, .search_moves = starts + _i, .search_move_count = 1};
    SearchReport report = search_afresh(position, limits, usual_settings());
    check_line(position, &report.line);
    ck_assert(begins_with(report.line.turns, &starts[_i]));
}
END_TEST

START_TEST(of_several_beginnings_it_takes_the_best) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10R a10T i1T r2T");
    const Turn starts[] = {{1, {action_plain(ACTION_PASS)}},
                           {1, {action_move(square_at(17, 9), square_at(19, 9))}},
                           {1, {action_move(square_at(17, 9), square_at(16, 9))}}};
    SearchLimits limits = {.nodes = 400, .search_moves = starts, .search_move_count = 3};
    SearchReport report = search_afresh(position, limits, usual_settings());
    ck_assert(same_turn(report.line.turns, &starts[1]));
    ck_assert_int_eq(report.mate, 1);
}
END_TEST

START_TEST(a_search_for_a_win_ends_with_one_or_without) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A C10P a10T i1T r1S");
    SearchReport report = search_afresh(position, (SearchLimits){.mate = 2}, usual_settings());
    ck_assert_int_eq(report.mate, 2);
    report = search_afresh(stage_opening(&stage, 0), (SearchLimits){.mate = 1}, usual_settings());
    ck_assert_int_eq(report.mate, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("searcher");
    TCase *cases = tcase_create("searches");
    tcase_add_loop_test(cases, every_path_plays_the_same_legal_line_under_any_rules, 0, 12);
    tcase_add_test(cases, clearing_makes_it_as_new_and_the_seed_varies_it);
    tcase_add_test(cases, it_keeps_to_nodes_and_depth);
    tcase_add_test(cases, a_search_stopped_at_once_still_takes_a_free_unit);
    tcase_add_loop_test(cases, it_takes_a_win, 0, CASES(WINS));
    tcase_add_test(cases, it_saves_its_last_arsenal);
    tcase_add_test(cases, of_lost_turns_it_takes_the_slowest_and_then_the_best_looking);
    tcase_add_test(cases, a_reported_score_gives_up_a_share_of_its_gain_and_no_loss);
    tcase_add_test(cases, the_turn_limit_makes_a_lead_a_draw);
    tcase_add_test(cases, each_level_searches_more_than_the_last);
    tcase_add_test(cases, a_levels_nodes_are_for_the_whole_turn);
    tcase_add_loop_test(cases, it_searches_only_turns_that_begin_as_asked, 0, 3);
    tcase_add_test(cases, of_several_beginnings_it_takes_the_best);
    tcase_add_test(cases, a_search_for_a_win_ends_with_one_or_without);
    suite_add_tcase(suite, cases);
    return suite;
}
