/* A kill is tried in many ways, and a round ends on its best turn. */
#include "search/base/score.h"
#include "search/tactics/make_turn.h"
#include "search/turns/turn_picker.h"
#include "tests/search/stage.h"
#include "tests/support/data_file.h"
#include "tests/support/suite.h"

/* Several sets of North's four infantry can come within range of 10J. */
static const char *const OUTNUMBERED = "A10A I9G I10G I11G I12G a10T i10J i10T";

static const Position *prepare(Proposer *proposer, const Position *position) {
    static Distances distances;
    static Conditions conditions;
    distances_update(&distances, position);
    turn_scorer_reset(&proposer->scorer, &conditions);
    proposer->scorer.evaluator = (Evaluator){.net = net_shipped(), .distances = &distances};
    proposer->scorer.budget.left = INT32_MAX;
    return position;
}

static UnitSet killed_by(const Position *position, Plan plan) {
    Side enemy = side_other(position->turn.side);
    Position after;
    make_turn(position, &plan, &after);
    return position->armies[enemy].alive & ~after.armies[enemy].alive;
}

static void pick_from(TurnPicker *picker, Proposer *proposer, const Position *position) {
    Tactics tactics;
    solver_solve(position, (SolverQuery){~(UnitSet)0, EFFORT_NORMAL, AIM_EVERY_KILL, 0}, &tactics);
    turn_picker_init(picker, prepare(proposer, position), 1);
    turn_picker_add_tactics(picker, proposer, &tactics, true);
}

START_TEST(a_round_adds_other_ways_to_the_same_kill) {
    static Proposer proposer;
    Stage stage;
    TurnPicker picker;
    pick_from(&picker, &proposer, stage_pieces(&stage, OUTNUMBERED));
    ck_assert_int_eq(picker.count, 1);
    turn_picker_begin(&picker, &proposer, (Annealing){.ply = 1, .steps = 200});
    ck_assert_int_ge(picker.count, 4);
    for (int index = 0; index < picker.count; index++)
        ck_assert_uint_eq(killed_by(&stage.position, picker.seeds[index].plan), picker.killed);
}
END_TEST

START_TEST(a_kill_that_is_not_found_again_is_soon_given_up) {
    static Proposer proposer;
    Stage stage;
    TurnPicker picker;
    pick_from(&picker, &proposer, stage_opening(&stage, 0));
    picker.killed = stage.position.armies[side_other(stage.position.turn.side)].alive;
    int allowance = proposer.scorer.budget.left;
    turn_picker_begin(&picker, &proposer, (Annealing){.ply = 1, .steps = 20000});
    ck_assert_int_gt(allowance - proposer.scorer.budget.left, 0);
    ck_assert_int_lt(allowance - proposer.scorer.budget.left, 10);
}
END_TEST

START_TEST(the_last_candidate_of_a_round_is_its_best) {
    static Proposer proposer;
    Stage stage;
    TurnPicker picker;
    pick_from(&picker, &proposer, stage_random(&stage, &(Random){(uint64_t)_i}));
    turn_picker_begin(&picker, &proposer, (Annealing){.ply = 1, .steps = 150, .enough = SCORE_WIN});
    Candidate candidate;
    int best = -SCORE_INFINITE;
    int starts = 0;
    for (; turn_picker_next(&picker, &proposer, &candidate); starts++)
        best = int_max(best, candidate.merit);
    ck_assert_int_ge(starts, 2);
    ck_assert_int_ge(candidate.merit, best);
}
END_TEST

/* South passes. North's last killer wins, so that it is the strongest by any net, and the others
 * only move a unit. */
START_TEST(the_last_killer_meets_only_a_turn_that_may_be_best_and_then_comes_first) {
    static Proposer proposer;
    Stage stage;
    Position before;
    Position after;
    TurnPicker replies;
    make_turn(stage_pieces(&stage, "A10A I9G I10G I11G I12G a10T i10J"),
              &(Plan){.target = NO_SQUARE}, &before);
    make_turn(&before, &(Plan){.target = NO_SQUARE}, &after);
    pick_from(&replies, &proposer, &after);
    Tactics tactics;
    solver_solve(&after, (SolverQuery){~(UnitSet)0, EFFORT_NORMAL, AIM_EVERY_KILL, 0}, &tactics);
    ck_assert(tactics.wins);
    Candidate kill = score_turn(&proposer.scorer, replies.parent, tactics.win, -SCORE_INFINITE);
    Plan *killers = proposer.scorer.killers[1];
    for (int index = 0; index < KILLERS - 1; index++) {
        Square from = replies.pool.movers[index].from;
        killers[index] = (Plan){{{from, (Square)(from - COLUMNS)}}, NO_SQUARE, 1};
    }
    killers[KILLERS - 1] = kill.plan;

    Parent parent = parent_at(&before, 0);
    Hurdle hurdle = {.floor = -SCORE_INFINITE, .record = SCORE_WIN};
    ck_assert_int_gt(score_against_killers(&proposer.scorer, parent, plan_empty(), hurdle).merit,
                     -kill.score);
    hurdle = hurdle_none();
    ck_assert_int_eq(score_against_killers(&proposer.scorer, parent, plan_empty(), hurdle).merit,
                     -kill.score);
    ck_assert_uint_eq(plan_key(&killers[0]), plan_key(&kill.plan));

    int allowance = proposer.scorer.budget.left;
    hurdle = (Hurdle){.floor = 1 - kill.score, .killer_first = true};
    ck_assert_int_lt(score_against_killers(&proposer.scorer, parent, plan_empty(), hurdle).merit,
                     hurdle.floor);
    ck_assert_int_eq(allowance - proposer.scorer.budget.left, 1);
}
END_TEST

static void vary_kills(const Position *position, Span rest, void *changed) {
    (void)rest;
    static Proposer proposer;
    TurnPicker picker;
    pick_from(&picker, &proposer, position);
    for (const Candidate *seed = picker.seeds; seed < picker.seeds + picker.count; seed++) {
        Plan plan = seed->plan;
        mutate_attack(&proposer.mutator, &picker.pool, &plan);
        ck_assert_int_le(plan.count, picker.pool.room);
        ck_assert_int_eq(plan.target, seed->plan.target);
        *(int *)changed += plan_key(&plan) != plan_key(&seed->plan) && killed_by(position, plan);
    }
}

START_TEST(an_attack_that_is_made_anew_often_kills_by_other_moves) {
    int changed = 0;
    int positions = data_file_visit("data/captures.txt", vary_kills, &changed);
    ck_assert_int_gt(changed, positions / 4);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("turn picker");
    TCase *cases = tcase_create("rounds");
    tcase_add_test(cases, a_round_adds_other_ways_to_the_same_kill);
    tcase_add_test(cases, a_kill_that_is_not_found_again_is_soon_given_up);
    tcase_add_loop_test(cases, the_last_candidate_of_a_round_is_its_best, 0, 8);
    tcase_add_test(cases, the_last_killer_meets_only_a_turn_that_may_be_best_and_then_comes_first);
    tcase_add_test(cases, an_attack_that_is_made_anew_often_kills_by_other_moves);
    tcase_set_timeout(cases, 60);
    suite_add_tcase(suite, cases);
    return suite;
}
