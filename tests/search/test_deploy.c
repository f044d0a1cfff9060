/* The engine's own deployments. */
#include "search/deploy.h"
#include "src/book/deployment.h"
#include "tests/search/stage.h"
#include "tests/support/data_file.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

enum { FEW_NODES = 900 };

static Setup deployed(const Position *position, Side side, uint64_t seed, SimdPath path) {
    DeployRequest request = {.side = side, .seed = seed, .nodes = FEW_NODES, .path = path};
    Setup setup;
    Error error;
    ck_assert_msg(deploy_army(position, &request, &setup, &error), "%s", error.message);
    return setup;
}

static bool same_cells(const Setup *a, const Setup *b) {
    return memcmp(a->cells, b->cells, sizeof a->cells) == 0;
}

static void expect_whole_army(const Position *position, Side side, const Setup *setup) {
    Setup map;
    Error error;
    position_describe(position, &map);
    ck_assert_msg(deployment_check(&map, setup, side, position->rules, &error), "%s",
                  error.message);
}

static void deploy_both_sides(const Position *position, Span rest, void *context) {
    (void)rest;
    int *maps = context;
    Setup setup;
    Stage stage;
    position_describe(position, &setup);
    position_init(&stage.position, &stage.map, &setup, rules_of_preset((Preset)(*maps % PRESETS)));
    Side side = ++*maps % 2 ? NORTH : SOUTH;
    setup = deployed(&stage.position, side, 1, simd_best());
    expect_whole_army(&stage.position, side, &setup);
}

START_TEST(the_army_is_whole_and_online_on_any_map) {
    int maps = 0;
    ck_assert_int_eq(data_file_visit("data/other_maps.txt", deploy_both_sides, &maps), 30);
}
END_TEST

START_TEST(it_depends_on_the_seed_and_not_on_the_units_or_the_path) {
    Stage stage;
    Setup first = deployed(stage_opening(&stage, 0), SOUTH, 5, simd_best());
    Setup again = deployed(stage_opening(&stage, 1), SOUTH, 5, SIMD_PORTABLE);
    Setup other = deployed(stage_opening(&stage, 0), SOUTH, 6, simd_best());
    ck_assert(same_cells(&first, &again));
    ck_assert(!same_cells(&first, &other));
}
END_TEST

/* With a net of all zeros, only the faults are left to go by. */
START_TEST(the_net_has_a_say) {
    Stage stage;
    const Position *position = stage_opening(&stage, 0);
    Error error;
    Net *blank = net_create();
    blank->calibration = net_shipped()->calibration;
    DeployRequest request = {.side = NORTH, .seed = 1, .nodes = 3000, .path = simd_best()};
    Setup shipped;
    Setup other;
    ck_assert(deploy_army(position, &request, &shipped, &error));
    request.net = blank;
    ck_assert(deploy_army(position, &request, &other, &error));
    ck_assert(!same_cells(&shipped, &other));
    net_destroy(blank);
}
END_TEST

START_TEST(a_stopped_request_still_gets_an_army) {
    Stage stage;
    const Position *position = stage_opening(&stage, 0);
    atomic_bool stop = true;
    DeployRequest request = {.side = NORTH, .nodes = UINT64_MAX, .stop = &stop};
    Setup setup;
    ck_assert(deploy_army(position, &request, &setup, &(Error){{0}}));
    expect_whole_army(position, NORTH, &setup);
}
END_TEST

/* North's arsenal is walled into a corner of 16 or 17 squares. */
START_TEST(it_needs_seventeen_squares) {
    Stage stage;
    const Position *position =
        stage_pieces(&stage, _i ? "A1A I1A a1T i1T m6A m6B m5B m5C m5D m5E m4E m3E m2E m1E"
                                : "A1A I1A a1T i1T m5A m5B m5C m5D m5E m4E m3E m2E m1E");
    DeployRequest request = {.side = NORTH, .nodes = FEW_NODES};
    Setup setup;
    Error error;
    ck_assert_int_eq(deploy_army(position, &request, &setup, &error), _i);
    if (_i)
        expect_whole_army(position, NORTH, &setup);
    else
        expect_contains(error.message, "North's half has no room for 17 units");
    setup = deployed(position, SOUTH, 1, simd_best());
    expect_whole_army(position, SOUTH, &setup);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("deploy");
    TCase *cases = tcase_create("deploy");
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, the_army_is_whole_and_online_on_any_map);
    tcase_add_test(cases, it_depends_on_the_seed_and_not_on_the_units_or_the_path);
    tcase_add_test(cases, the_net_has_a_say);
    tcase_add_test(cases, a_stopped_request_still_gets_an_army);
    tcase_add_loop_test(cases, it_needs_seventeen_squares, 0, 2);
    suite_add_tcase(suite, cases);
    return suite;
}
