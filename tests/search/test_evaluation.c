/* What the evaluation has to keep to, whatever its weights. */
#include "search/analysis.h"
#include "search/eval/terms.h"
#include "search/kernel.h"
#include "src/game/makemove.h"
#include "src/game/movegen.h"
#include "tests/search/stage.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

static int calm_score(const Position *position, SimdPath path, Distances *distances) {
    Evaluator fresh = {.weights = weights_shipped(), .distances = distances};
    return search_kernel(path)->evaluate_traced(&fresh, position, NULL).calm;
}

START_TEST(an_updated_net_equals_a_fresh_one_on_every_path) {
    static Distances distances;
    Random random = {(uint64_t)_i};
    Stage stage;
    stage_random(&stage, &random);
    Position *position = &stage.position;
    Evaluator kept = {.weights = weights_shipped(), .distances = &distances};
    distances_update(&distances, position);
    for (int step = 0; step < 60 && !outcome_is_over(position->outcome); step++) {
        int score = search_kernel(simd_best())->evaluate_traced(&kept, position, NULL).calm;
        for (SimdPath path = SIMD_PORTABLE; path < SIMD_PATHS; path++)
            if (simd_available(path))
                ck_assert_int_eq(calm_score(position, path, &distances), score);
        ActionList list;
        movegen_list_actions(position, &list);
        make_action(position, scene_action(&random, &list));
    }
}
END_TEST

static int explained_total(const Position *position) {
    Explanation explanation;
    ck_assert(analysis_explain(position, simd_best(), &explanation));
    Side mover = position->turn.side;
    int sum = 0;
    for (int term = 0; term < explanation.term_count; term++)
        sum +=
            explanation.terms[term].value[mover] - explanation.terms[term].value[side_other(mover)];
    ck_assert_int_eq(sum, explanation.total);
    return sum;
}

START_TEST(the_sides_are_treated_alike) {
    Stage stage;
    Setup setup;
    position_describe(stage_opening(&stage, _i), &setup);
    int before = explained_total(&stage.position);
    setup.turn.side = SOUTH;
    for (Cell *cell = setup.cells; cell < setup.cells + SQUARES; cell++) {
        cell->side ^= cell->occupied;
        if (cell->terrain >= TERRAIN_NORTH_ARSENAL)
            cell->terrain = (uint8_t)terrain_arsenal(cell->terrain == TERRAIN_NORTH_ARSENAL);
    }
    position_init(&stage.position, &stage.map, &setup, stage.position.rules);
    ck_assert_int_eq(explained_total(&stage.position), before);
}
END_TEST

START_TEST(an_army_without_its_cavalry_stands_worse) {
    Stage stage;
    Setup setup;
    position_describe(stage_opening(&stage, _i), &setup);
    int whole = explained_total(&stage.position);
    for (Cell *cell = setup.cells; cell < setup.cells + SQUARES; cell++)
        if (cell->occupied && cell->side == NORTH && cell->kind == CAVALRY)
            *cell = (Cell){.terrain = cell->terrain};
    position_init(&stage.position, &stage.map, &setup, stage.position.rules);
    ck_assert_int_lt(explained_total(&stage.position), whole - 200);
}
END_TEST

static int norths_infantry_range(const char *pieces) {
    Stage stage;
    Explanation explanation;
    ck_assert(analysis_explain(stage_pieces(&stage, pieces), simd_best(), &explanation));
    return explanation.terms[TERM_INFANTRY_RANGE].value[NORTH];
}

START_TEST(an_army_that_is_cut_off_is_no_further_away) {
    int cut_off = norths_infantry_range("A10A I10H I9H X10Q a10T i10K i9K r25A");
    ck_assert_int_eq(cut_off, norths_infantry_range("A10A I10H I9H X9Q a10T i10K i9K r25A"));
    ck_assert_int_ne(cut_off, norths_infantry_range("A10A I10H I9H X9Q a10T i25T i24T r25A"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("evaluation");
    TCase *cases = tcase_create("evaluation");
    tcase_add_loop_test(cases, an_updated_net_equals_a_fresh_one_on_every_path, 0, 12);
    tcase_add_loop_test(cases, the_sides_are_treated_alike, 0, 3);
    tcase_add_loop_test(cases, an_army_without_its_cavalry_stands_worse, 0, 3);
    tcase_add_test(cases, an_army_that_is_cut_off_is_no_further_away);
    suite_add_tcase(suite, cases);
    return suite;
}
