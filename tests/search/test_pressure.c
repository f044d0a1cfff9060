/* The engine marches on an enemy that waits, by what it was sent and by its net alone. */
#include "search/eval/pressure.h"
#include "search/eval/scorer.h"
#include "search/tactics/make_turn.h"
#include "src/game/game.h"
#include "tests/search/stage.h"
#include "tests/support/pieces.h"
#include "tests/support/suite.h"

static Game *game_of(const char *pieces, Preset preset) {
    Setup setup;
    pieces_setup(pieces, &setup);
    return game_create(&setup, rules_of_preset(preset));
}

static void play(Game *game, const Action *actions, int count) {
    ck_assert(game_play(game, actions, (size_t)count, &(Refusal){0}));
}

static void pass(Game *game, int turns) {
    while (turns--)
        play(game, (Action[]){action_plain(ACTION_PASS)}, 1);
}

/* North has a new Searcher for each turn. South searches a little, or passes. */
static void expect_north_wins(Game *game, int souths_nodes) {
    while (!outcome_is_over(game_outcome(game)) && game_position(game)->turn.number < 200) {
        bool north = game_position(game)->turn.side == NORTH;
        SearchSettings settings = usual_settings();
        settings.lull = game_lull(game);
        SearchLimits limits = {.nodes = north ? 300 : (uint64_t)souths_nodes};
        Position after;
        Turn turn = limits.nodes
                        ? search_afresh(game_position(game), limits, settings).line.turns[0]
                        : make_turn_actions(game_position(game), plan_empty(), &after);
        play(game, turn.actions, turn.count);
    }
    ck_assert(outcome_is_win(game_outcome(game)));
    ck_assert_int_eq(game_outcome(game).winner, NORTH);
    game_destroy(game);
}

START_TEST(it_marches_across_the_board_and_wins_under_each_rule_set) {
    expect_north_wins(game_of("A3B R3C X4C C3D C4D W5D I5C I2D a22S a3T i22R i21R", (Preset)_i),
                      10);
}
END_TEST

START_TEST(it_beats_an_equal_army_that_passes) {
    Stage stage;
    Setup setup;
    position_describe(stage_opening(&stage, _i), &setup);
    expect_north_wins(game_create(&setup, stage.position.rules), 0);
}
END_TEST

START_TEST(a_lull_counts_from_the_last_loss) {
    Game *game = game_of("A10A I10H I10I K10G a10T i10J i1T r10S", PRESET_STANDARD);
    pass(game, 6);
    Lull lull = game_lull(game);
    ck_assert(lull.quiet_turns == 6 && lull.idle_turns[NORTH] == 3 && lull.idle_turns[SOUTH] == 3);
    play(game, (Action[]){action_attack(square_at('J' - 'A', 9))}, 1);
    ck_assert_int_eq(game_lull(game).quiet_turns, 0);
    play(game,
         (Action[]){action_move(square_at(19, 0), square_at(19, 1)),
                    action_move(square_at(18, 9), square_at(17, 9)), action_plain(ACTION_PASS)},
         3);
    lull = game_lull(game);
    ck_assert(lull.quiet_turns == 1 && lull.idle_turns[NORTH] == 4 && lull.idle_turns[SOUTH] == 0);
    pass(game, 2000);
    ck_assert_int_eq(game_lull(game).quiet_turns, LONGEST_LULL);
    game_destroy(game);
}
END_TEST

START_TEST(whole_armies_have_been_quiet_since_the_first_turn) {
    Stage stage;
    stage_opening(&stage, 0);
    stage.position.turn.number = 31;
    ck_assert_int_eq(lull_at(&stage.position).quiet_turns, 30);
}
END_TEST

static Pressure pressure_in(const Position *position, Lull lull) {
    Scorer *scorer = scorer_create(net_shipped());
    scorer_score(scorer, position);
    Pressure pressure =
        pressure_of(&scorer->evaluator, position, scorer->last.stand_pat, &lull, 100);
    scorer_destroy(scorer);
    return pressure;
}

START_TEST(a_side_that_is_behind_presses_only_an_enemy_that_stands_still) {
    Lull lull = {.quiet_turns = LONGEST_LULL};
    ck_assert_int_eq(urgency_of_waiting(&lull, -100), 0);
    lull.idle_turns[NORTH] = LONGEST_LULL / SIDES;
    ck_assert_int_eq(urgency_of_siege(&lull, SOUTH, 1), 0);
    lull.idle_turns[SOUTH] = LONGEST_LULL / SIDES;
    ck_assert_int_gt(urgency_of_siege(&lull, SOUTH, 1), MOST_URGENCY);
}
END_TEST

START_TEST(a_besieger_takes_risks_until_it_is_far_behind) {
    Stage stage;
    Lull lull = {.quiet_turns = LONGEST_LULL};
    lull.idle_turns[SOUTH] = LONGEST_LULL / SIDES;
    const Position *ahead =
        stage_pieces(&stage, "a3S r3R i5R A22B R22C C22D I21D I20C I21C K20D I19C");
    ck_assert_int_gt(pressure_in(ahead, lull).most_at_risk, MOST_URGENCY);
    const Position *beaten =
        stage_pieces(&stage, "A3B R3C I5C a22S r22R c22Q i21Q i20R i21R k20Q i19R");
    ck_assert_int_eq(pressure_in(beaten, lull).urgency, 0);
}
END_TEST

START_TEST(a_small_deficit_only_delays_pressing) {
    Lull short_lull = {.quiet_turns = SIDES * (URGENCY_DELAY + 4)};
    ck_assert_int_gt(urgency_of_waiting(&short_lull, 0), 0);
    ck_assert_int_eq(urgency_of_waiting(&short_lull, -30), 0);
    ck_assert_int_gt(urgency_of_waiting(&(Lull){.quiet_turns = LONGEST_LULL}, -30), 0);
}
END_TEST

START_TEST(a_side_that_is_ahead_presses_at_once_and_risks_little) {
    Stage stage;
    const Position *ahead =
        stage_pieces(&stage, "a3S r3R i5R A22B R22C C22D I21D I20C I21C K20D I19C");
    ck_assert_int_gt(pressure_in(ahead, (Lull){0}).urgency, 0);
    Pressure pressure = pressure_in(ahead, (Lull){.quiet_turns = LONGEST_LULL});
    ck_assert(pressure.urgency == MOST_URGENCY && pressure.most_at_risk == URGENCY_AT_RISK);
}
END_TEST

/* Of a turn with one move. */
static int bonus_in(const Position *position, Pressure pressure, const char *from, const char *to,
                    Square target) {
    Plan plan = {{{pieces_square(span_of(from)), pieces_square(span_of(to))}}, target, 1};
    Position after;
    make_turn(position, &plan, &after);
    Scorer *scorer = scorer_create(net_shipped());
    scorer_score(scorer, &after);
    int bonus = pressure_bonus(pressure, &scorer->evaluator, &after);
    scorer_destroy(scorer);
    return bonus;
}

static int bonus_of(const char *from, const char *to, Square target) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A R10B I10H I10I K10G a10T i10J i1T r10S");
    Pressure pressure = pressure_in(position, (Lull){.quiet_turns = LONGEST_LULL});
    pressure.urgency = 1000;
    return bonus_in(position, pressure, from, to, target);
}

START_TEST(a_step_back_costs_and_no_march_earns_more_than_a_capture) {
    int forwards = bonus_of("10B", "10C", NO_SQUARE);
    ck_assert(forwards > 0 && forwards < 1000);
    ck_assert_int_lt(bonus_of("10G", "10F", NO_SQUARE), 0);
    ck_assert_int_eq(bonus_of("10B", "10C", pieces_square(span_of("10J"))), 1000);
}
END_TEST

/* What it costs North's lone infantry to step from 13H, when South has been idle for so long. */
static int cost_of_fire(const char *to, int idle_turns) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A13A R1A I13H a13T i12J i13J i14J r13K");
    Lull lull = {.quiet_turns = LONGEST_LULL};
    lull.idle_turns[SOUTH] = idle_turns;
    Pressure pressure = pressure_in(position, lull);
    Pressure careless = pressure;
    careless.under_fire = 0;
    return bonus_in(position, careless, "13H", to, NO_SQUARE) -
           bonus_in(position, pressure, "13H", to, NO_SQUARE);
}

/* On 13I all three fire at it. On 13G they would first have to move. */
START_TEST(a_besieger_pays_only_for_a_kill_that_takes_no_move) {
    ck_assert_int_gt(cost_of_fire("13I", LONGEST_LULL / SIDES), MOST_URGENCY);
    ck_assert_int_eq(cost_of_fire("13G", LONGEST_LULL / SIDES), 0);
    ck_assert_int_eq(cost_of_fire("13I", 0), 0);
}
END_TEST

START_TEST(the_reported_score_leaves_out_the_bonus_and_the_luck) {
    Stage stage;
    SearchSettings settings = usual_settings();
    bool presses = _i;
    settings.lull.quiet_turns = presses * LONGEST_LULL;
    settings.lull.idle_turns[SOUTH] = presses * LONGEST_LULL / SIDES;
    const Position *position = stage_pieces(&stage, "A3B R3C C3D I5C I2D a22S r22R c22Q i21Q i20R");
    Scorer *scorer = scorer_create(net_shipped());
    scorer_score(scorer, position);
    int before = static_score_total(scorer->last);
    SearchReport report = search_afresh(position, (SearchLimits){.depth = 1}, settings);
    play_checked(&stage.position, report.line.turns);
    scorer_score(scorer, position);
    int after = -static_score_total(scorer->last);
    int luck = int_clamp((after - before) * STATIC_SHARE / 100, 0, MOST_LUCK);
    ck_assert(presses ? report.pressing : luck > 0);
    ck_assert_int_eq(report.raw_score, after - luck);
    ck_assert_int_eq(report.score, net_centi(net_shipped(), after - luck));
    scorer_destroy(scorer);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("pressure");
    TCase *cases = tcase_create("pressure");
    tcase_add_loop_test(cases, it_marches_across_the_board_and_wins_under_each_rule_set, 0,
                        PRESETS);
    tcase_add_loop_test(cases, it_beats_an_equal_army_that_passes, 0, 2);
    tcase_add_test(cases, a_lull_counts_from_the_last_loss);
    tcase_add_test(cases, whole_armies_have_been_quiet_since_the_first_turn);
    tcase_add_test(cases, a_side_that_is_behind_presses_only_an_enemy_that_stands_still);
    tcase_add_test(cases, a_besieger_pays_only_for_a_kill_that_takes_no_move);
    tcase_add_test(cases, a_besieger_takes_risks_until_it_is_far_behind);
    tcase_add_test(cases, a_small_deficit_only_delays_pressing);
    tcase_add_test(cases, a_side_that_is_ahead_presses_at_once_and_risks_little);
    tcase_add_test(cases, a_step_back_costs_and_no_march_earns_more_than_a_capture);
    tcase_add_loop_test(cases, the_reported_score_leaves_out_the_bonus_and_the_luck, 0, 2);
    suite_add_tcase(suite, cases);
    return suite;
}
