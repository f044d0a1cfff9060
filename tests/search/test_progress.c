/* A side that is far ahead finishes the game, and the bonus that helps it stays small. */
#include "search/progress/progress.h"
#include "search/turns/score_turn.h"
#include "src/game/makemove.h"
#include "tests/search/stage.h"
#include "tests/support/suite.h"

static const char *const COLUMN = "A5A C5R C5H C5G C5F C5E C5D a5T a25T i25A";

static void plan_progress(Progress *progress, const Position *position, int lead,
                          ProgressMemory *memory) {
    static Distances distances;
    distances_update(&distances, position);
    progress_init(progress, position, (ProgressQuery){&distances, 100, lead, 0, 0}, memory);
}

/* Ends North's turn, and has South's infantry step to or fro unless it is idle. */
static void next_turn(Stage *stage, bool idle) {
    Position *position = &stage->position;
    Square from = army_square(&position->armies[SOUTH], 0);
    make_action(position, action_plain(ACTION_PASS));
    if (!idle)
        make_action(position, action_move(from, square_at(!square_row(from), square_column(from))));
    make_action(position, action_plain(ACTION_PASS));
}

START_TEST(it_marches_across_the_board_and_wins_under_each_rule_set) {
    Stage stage;
    stage_pieces(&stage, "A3B R3C X4C C3D C4D W5D I5C I2D a22S a3T i22R i21R");
    const Position *position = stage_rules(&stage, (Preset)_i);
    Searcher *searcher = searcher_create(1);
    while (!outcome_is_over(position->outcome) && position->turn.number < 120) {
        SearchLimits limits = {.nodes = position->turn.side == NORTH ? 200 : 10};
        play_checked(&stage.position,
                     search_with(searcher, position, limits, usual_settings()).line.turns);
    }
    ck_assert(outcome_is_win(position->outcome));
    ck_assert_int_eq(position->outcome.winner, NORTH);
    searcher_destroy(searcher);
}
END_TEST

START_TEST(marching_earns_no_more_than_an_arsenal_nor_half_an_infantry) {
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    Progress progress;
    plan_progress(&progress, position, 2000, &(ProgressMemory){0});
    Position marched = *position;
    for (int row = 'H' - 'A'; row > 'C' - 'A'; row--)
        make_action(&marched, action_move(square_at(row, 4), square_at(row + 2, 4)));
    Position raided = *position;
    make_action(&raided, action_move(square_at('R' - 'A', 4), square_at('T' - 'A', 4)));
    ck_assert_int_eq(progress_bonus(&progress, position), 0);
    ck_assert_int_gt(progress_bonus(&progress, &marched), 0);
    ck_assert_int_ge(progress_bonus(&progress, &raided), progress_bonus(&progress, &marched));
    ck_assert_int_le(progress_bonus(&progress, &raided), 50);
}
END_TEST

START_TEST(a_step_back_costs_what_a_step_forward_earns) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A5A C5H a5T i25A");
    Progress progress;
    plan_progress(&progress, position, 2000, &(ProgressMemory){0});
    int bonuses[2];
    for (int back = 0; back < 2; back++) {
        Position after = *position;
        make_action(&after,
                    action_move(square_at('H' - 'A', 4), square_at((back ? 'G' : 'I') - 'A', 4)));
        bonuses[back] = progress_bonus(&progress, &after);
    }
    ck_assert_int_gt(bonuses[0], 0);
    ck_assert_int_eq(bonuses[1], -bonuses[0]);
}
END_TEST

START_TEST(the_bonus_grows_with_the_nets_worth_of_an_infantry) {
    static Distances distances;
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    Progress progress;
    distances_update(&distances, position);
    progress_init(&progress, position, (ProgressQuery){&distances, 300, 2000, 50, 0},
                  &(ProgressMemory){0});
    int expected = 3 * PROGRESS_BONUS;
    ck_assert_int_eq(progress.most, expected);
}
END_TEST

START_TEST(a_long_stand_off_raises_the_bonus_of_safe_turns_only) {
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    ProgressMemory memory = {0};
    Progress progress = {0};
    int usual_turns = PROGRESS_DELAY + PROGRESS_RAMP;
    for (int turn = 0; turn <= usual_turns + PROGRESS_RAMP; turn++) {
        plan_progress(&progress, position, 0, &memory);
        ck_assert_int_eq(progress.most > progress.most_at_risk, turn > usual_turns);
        next_turn(&stage, false);
    }
    ck_assert_int_eq(progress.most_at_risk, PROGRESS_BONUS);
    ck_assert_int_eq(progress.most, PROGRESS_BONUS + STAND_OFF_BONUS);
}
END_TEST

START_TEST(a_greater_lead_raises_it_sooner) {
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    ProgressMemory memories[2] = {0};
    Progress progress[2];
    for (int turn = 0; turn < 5; turn++, next_turn(&stage, false)) {
        plan_progress(&progress[0], position, 400, &memories[0]);
        plan_progress(&progress[1], position, 1200, &memories[1]);
    }
    ck_assert_int_eq(progress[0].most, progress[0].most_at_risk);
    ck_assert_int_gt(progress[1].most, progress[0].most);
    ck_assert_int_eq(progress[1].most_at_risk, progress[0].most_at_risk);
}
END_TEST

/* The cavalry on 5H can ride into the fire of three infantry, or stay out of it. */
START_TEST(a_turn_that_leaves_a_kill_gets_the_smaller_bonus) {
    static Distances distances;
    static Conditions shared;
    static TurnScorer thread;
    Stage stage;
    const Position *position = stage_pieces(&stage, "A5A C5H I6A a5T r5P i4M i5M i6M");
    distances_update(&distances, position);
    shared.progress =
        (Progress){.side = NORTH, .most = 90, .most_at_risk = 30, .targets = INT16_MAX};
    thread.conditions = &shared;
    thread.evaluator.net = net_shipped();
    thread.evaluator.distances = &distances;
    thread.budget.left = INT16_MAX;
    Square to = square_at((_i ? 'J' : 'F') - 'A', 4);
    Plan plan = plan_with(plan_empty(), action_move(square_at('H' - 'A', 4), to));
    Candidate candidate = score_turn(&thread, position, 0, plan, -INT16_MAX);
    ck_assert_int_eq(candidate.plan.count, 1);
    ck_assert_int_eq(candidate.sharp, _i);
    ck_assert_int_eq(candidate.bonus, _i ? 30 : 90);
}
END_TEST

START_TEST(a_level_game_gets_no_bonus_until_it_has_been_quiet) {
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    Progress level;
    Progress behind;
    ProgressMemory memories[2] = {0};
    for (int turn = 0; turn < 60; turn++, next_turn(&stage, false)) {
        plan_progress(&level, position, 0, &memories[0]);
        plan_progress(&behind, position, -300, &memories[1]);
        ck_assert_int_eq(level.most > 0, turn > PROGRESS_DELAY);
        ck_assert_int_eq(behind.most, 0);
    }
}
END_TEST

START_TEST(an_enemy_that_stands_still_is_approached_even_from_behind) {
    Stage stage;
    const Position *position = stage_pieces(&stage, COLUMN);
    ProgressMemory memory = {0};
    Progress progress = {0};
    for (int turn = 0; turn < 60; turn++, next_turn(&stage, true)) {
        plan_progress(&progress, position, -300, &memory);
        ck_assert_int_eq(progress.most > 0, turn >= IDLE_DELAY);
    }
    ck_assert_int_eq(progress.most_at_risk, PROGRESS_BONUS);
    ck_assert_int_gt(progress.most, PROGRESS_BONUS + STAND_OFF_BONUS);
    next_turn(&stage, false);
    plan_progress(&progress, position, -300, &memory);
    ck_assert_int_eq(progress.most, 0);
}
END_TEST

/* Mountains run from 1J to 9J, with an infantry in the pass at 3J. The way round is by 10J. */
START_TEST(after_a_setback_the_route_goes_round_a_pass_that_is_held) {
    Stage stage;
    const Position *position =
        stage_pieces(&stage, "A3A C3H C3G a3N i3J m1J m2J m4J m5J m6J m7J m8J m9J");
    ProgressMemory memory = {0};
    Progress progress;
    plan_progress(&progress, position, 2000, &memory);
    memory.setbacks = _i;
    plan_progress(&progress, position, 2000, &memory);
    int row = 'I' - 'A';
    ck_assert_int_eq(progress.route[square_at(row, 4)] < progress.route[square_at(row, 2)], _i);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("progress");
    TCase *cases = tcase_create("progress");
    tcase_add_loop_test(cases, it_marches_across_the_board_and_wins_under_each_rule_set, 0,
                        PRESETS);
    tcase_add_test(cases, marching_earns_no_more_than_an_arsenal_nor_half_an_infantry);
    tcase_add_test(cases, a_step_back_costs_what_a_step_forward_earns);
    tcase_add_test(cases, the_bonus_grows_with_the_nets_worth_of_an_infantry);
    tcase_add_test(cases, a_long_stand_off_raises_the_bonus_of_safe_turns_only);
    tcase_add_test(cases, a_greater_lead_raises_it_sooner);
    tcase_add_loop_test(cases, a_turn_that_leaves_a_kill_gets_the_smaller_bonus, 0, 2);
    tcase_add_test(cases, a_level_game_gets_no_bonus_until_it_has_been_quiet);
    tcase_add_test(cases, an_enemy_that_stands_still_is_approached_even_from_behind);
    tcase_add_loop_test(cases, after_a_setback_the_route_goes_round_a_pass_that_is_held, 0, 2);
    suite_add_tcase(suite, cases);
    return suite;
}
