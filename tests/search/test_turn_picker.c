/* A kill is tried in many ways, and a round ends on its best turn. */
#include "search/base/score.h"
#include "search/eval/scorer.h"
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

static Position after_a_pass(const Position *position) {
    Position after;
    make_turn(position, &(Plan){.target = NO_SQUARE}, &after);
    return after;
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
    TurnPicker replies;
    Position before = after_a_pass(stage_pieces(&stage, "A10A I9G I10G I11G I12G a10T i10J"));
    Position after = after_a_pass(&before);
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

START_TEST(two_turns_to_one_position_are_evaluated_once_and_keep_their_moves) {
    static Proposer proposer;
    Stage stage;
    Parent parent = parent_at(prepare(&proposer, stage_pieces(&stage, OUTNUMBERED)), 0);
    Square left = square_at(6, 8);
    Square right = square_at(6, 9);
    Plan straight = {{{left, left - COLUMNS}, {right, right - COLUMNS}}, NO_SQUARE, 2};
    Plan crossed = {{{left, right - COLUMNS}, {right, left - COLUMNS}}, NO_SQUARE, 2};
    Candidate first = score_turn(&proposer.scorer, parent, straight, -SCORE_INFINITE);
    proposer.scorer.evaluator.net = NULL; /* so that it cannot evaluate again */
    Candidate second = score_turn(&proposer.scorer, parent, crossed, -SCORE_INFINITE);
    ck_assert_int_eq(second.score, first.score);
    ck_assert_uint_eq(plan_key(&first.plan), plan_key(&straight));
    ck_assert_uint_eq(plan_key(&second.plan), plan_key(&crossed));
}
END_TEST

/* Each turn is first scored with a floor that cuts the search for kills short. */
static void score_twice(const Position *position, Span rest, void *sharp) {
    enum { TURNS = 20 };
    (void)rest;
    static Proposer proposer;
    MovePool pool;
    move_pool_init(&pool, prepare(&proposer, position));
    Parent parent = parent_at(pool.position, 0);
    Scorer *fresh = scorer_create(net_shipped());
    Plan plan = plan_empty();
    for (int turn = 0; turn < TURNS && pool.count; turn++) {
        mutate(&proposer.mutator, &pool, &plan, &(Move){0});
        score_turn(&proposer.scorer, parent, plan, SCORE_INFINITE);
        Candidate candidate = score_turn(&proposer.scorer, parent, plan, -SCORE_INFINITE);
        Position after;
        make_turn(pool.position, &candidate.plan, &after);
        if (outcome_is_over(after.outcome))
            continue;
        scorer_score(fresh, &after);
        ck_assert(candidate.sharp || (!fresh->last.gain.score && !fresh->last.wins));
        ck_assert_int_eq(candidate.score < -fresh->last.stand_pat, candidate.sharp);
        ck_assert_int_le(candidate.score, -fresh->last.stand_pat);
        *(int *)sharp += candidate.sharp;
    }
    scorer_destroy(fresh);
}

START_TEST(a_remembered_score_is_that_of_the_position) {
    int sharp = 0;
    int positions = data_file_visit("data/captures.txt", score_twice, &sharp);
    ck_assert_int_gt(sharp, positions);
}
END_TEST

/* North can destroy the infantry on 10J, or else the relay on 10P. */
START_TEST(a_known_kill_does_not_hide_a_better_one) {
    static Proposer proposer;
    Stage stage;
    Position before =
        after_a_pass(stage_pieces(&stage, "A9A I9I I9H I9G I9O I9N a10T a20T i10J r10P i20S i21S"));
    Position after = after_a_pass(&before);
    Tactics tactics;
    solver_solve(&after, (SolverQuery){~(UnitSet)0, EFFORT_NORMAL, AIM_EVERY_KILL, 0}, &tactics);
    ck_assert_int_eq(bits_count(tactics.killed), 2);
    FOR_EACH_BIT (known, tactics.killed) {
        Parent parent = parent_at(prepare(&proposer, &before), 0);
        proposer.scorer.leaves.refutations[0] = tactics.attacks[known];
        int score = score_turn(&proposer.scorer, parent, plan_empty(), -SCORE_INFINITE).score;
        int stand_pat = evaluate(&proposer.scorer.evaluator, &after);
        int gain = evaluate_gain(&proposer.scorer.evaluator, tactics.killed).score;
        ck_assert_int_le(score, -stand_pat - gain + BETTER_KILL);
    }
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
    tcase_add_test(cases, two_turns_to_one_position_are_evaluated_once_and_keep_their_moves);
    tcase_add_test(cases, a_remembered_score_is_that_of_the_position);
    tcase_add_test(cases, a_known_kill_does_not_hide_a_better_one);
    tcase_set_timeout(cases, 60);
    suite_add_tcase(suite, cases);
    return suite;
}
