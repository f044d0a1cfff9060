/* What the evaluation has to keep to, whatever its net. */
#include "search/eval/scorer.h"
#include "src/game/board.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "tests/search/stage.h"
#include "tests/support/expect.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <stdio.h>

SIMD_DISPATCH(evaluate)

static int score_of(const Position *position) {
    Scorer *scorer = scorer_create(net_shipped());
    int score = scorer_score(scorer, position);
    scorer_destroy(scorer);
    return score;
}

START_TEST(an_updated_net_equals_a_fresh_one_on_every_path) {
    static Distances distances;
    Random random = {(uint64_t)_i};
    Stage stage;
    stage_random(&stage, &random);
    Position *position = &stage.position;
    Evaluator kept = {.net = net_shipped(), .distances = &distances};
    distances_update(&distances, position);
    for (int step = 0; step < 60 && !outcome_is_over(position->outcome); step++) {
        int score = evaluate_on[simd_best()](&kept, position);
        for (SimdPath path = SIMD_PORTABLE; path < SIMD_PATHS && simd_available(path); path++) {
            Evaluator fresh = {.net = net_shipped(), .distances = &distances};
            ck_assert_int_eq(evaluate_on[path](&fresh, position), score);
        }
        ActionList list;
        movegen_list_actions(position, &list);
        make_action(position, scene_action(&random, &list));
    }
}
END_TEST

START_TEST(an_explanation_adds_up_to_the_score) {
    Stage stage;
    const Position *position = stage_pieces(&stage, "A10A I10G I10H C11H a10T i10J i10T i9T r10S");
    Explanation explanation;
    explain_position(net_shipped(), position, &explanation);
    int sum = 0;
    for (int term = 0; term < explanation.term_count; term++)
        sum += explanation.terms[term].value[NORTH] - explanation.terms[term].value[SOUTH];
    ck_assert_int_eq(sum, score_of(position));
    ck_assert_int_gt(explanation.terms[CAVALRY].value[NORTH], 0);
    ck_assert_int_eq(explanation.terms[CAVALRY].value[SOUTH], 0);
    ck_assert_str_eq(explanation.terms[UNIT_KINDS].name, "capture");
    ck_assert_int_gt(explanation.terms[UNIT_KINDS].value[NORTH], 0);
}
END_TEST

START_TEST(the_sides_are_treated_alike) {
    Stage stage;
    Setup setup;
    position_describe(stage_opening(&stage, _i), &setup);
    int before = score_of(&stage.position);
    setup.turn.side = SOUTH;
    for (Cell *cell = setup.cells; cell < setup.cells + SQUARES; cell++) {
        cell->side ^= cell->occupied;
        if (cell->terrain >= TERRAIN_NORTH_ARSENAL)
            cell->terrain = (uint8_t)terrain_arsenal(cell->terrain == TERRAIN_NORTH_ARSENAL);
    }
    position_init(&stage.position, &stage.map, &setup, stage.position.rules);
    ck_assert_int_eq(score_of(&stage.position), before);
}
END_TEST

START_TEST(an_army_without_its_cavalry_stands_worse) {
    Stage stage;
    Setup setup;
    position_describe(stage_opening(&stage, _i), &setup);
    int whole = score_of(&stage.position);
    for (Cell *cell = setup.cells; cell < setup.cells + SQUARES; cell++)
        if (cell->occupied && cell->side == NORTH && cell->kind == CAVALRY)
            *cell = (Cell){.terrain = cell->terrain};
    position_init(&stage.position, &stage.map, &setup, stage.position.rules);
    ck_assert_int_lt(score_of(&stage.position), whole - 100);
}
END_TEST

static int norths_range(const char *pieces) {
    Stage stage;
    Scorer *scorer = scorer_create(net_shipped());
    scorer_score(scorer, stage_pieces(&stage, pieces));
    int infantry = stage.position.armies[NORTH].relay_count;
    int range = scorer->evaluator.features.armies[ROLE_MOVER].unit_traits[UNIT_RANGE][infantry];
    scorer_destroy(scorer);
    return range;
}

START_TEST(an_army_that_is_cut_off_is_no_further_away) {
    ck_assert_int_eq(norths_range("A10A I10H X10Q a10T i10K i9K r25A"), 3);
    ck_assert_int_eq(norths_range("A10A I10H X9Q a10T i10K i9K r25A"), 3);
    ck_assert_int_eq(norths_range("A10A I10H X9Q a10T i20T i21T r25A"), 12);
}
END_TEST

/* North is to move and has twice the fighters, far from home. South's cavalry can enter North's
 * arsenal on 5C next turn. */
static const struct {
    const char *more;
    bool holds;
} RAIDS[] = {{"", false}, {"A20A", true}, {"I5C I4B I5B I6B", true}};

START_TEST(more_units_do_not_make_up_for_the_last_arsenal) {
    char pieces[200];
    snprintf(pieces, sizeof pieces, "%s %s",
             "A5C R20C X20G I19H I20H I21H I19I I20I I21I K20J C20K "
             "a5T a22T r5R x3P c5E i5S i4S i6S",
             RAIDS[_i].more);
    Stage stage;
    int score = score_of(stage_pieces(&stage, pieces));
    ck_assert_msg((score > 0) == RAIDS[_i].holds, "%d", score);
}
END_TEST

START_TEST(the_chances_add_up_and_follow_the_score) {
    int last[3] = {0, 0, 1000};
    for (int score = -32000; score <= 32000; score += 100) {
        int wdl[3];
        net_chances(net_shipped(), score, wdl);
        ck_assert_int_eq(wdl[0] + wdl[1] + wdl[2], 1000);
        ck_assert(wdl[0] >= last[0] && wdl[1] >= 0 && wdl[2] <= last[2]);
        memcpy(last, wdl, sizeof last);
    }
    ck_assert_int_eq(last[0], 1000);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("evaluation");
    TCase *cases = tcase_create("evaluation");
    tcase_add_loop_test(cases, an_updated_net_equals_a_fresh_one_on_every_path, 0, 12);
    tcase_add_loop_test(cases, the_sides_are_treated_alike, 0, 3);
    tcase_add_loop_test(cases, an_army_without_its_cavalry_stands_worse, 0, 3);
    tcase_add_test(cases, an_army_that_is_cut_off_is_no_further_away);
    tcase_add_loop_test(cases, more_units_do_not_make_up_for_the_last_arsenal, 0, CASES(RAIDS));
    tcase_add_test(cases, an_explanation_adds_up_to_the_score);
    tcase_add_test(cases, the_chances_add_up_and_follow_the_score);
    suite_add_tcase(suite, cases);
    return suite;
}
