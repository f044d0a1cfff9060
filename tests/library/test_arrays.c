/* Arrays and batches through include/marengo.h alone. tests/python compares them with the rules. */
#include "include/marengo.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { GAMES = 5, PLANE_BYTES = MARENGO_PLANES * MARENGO_SQUARES };

static MarengoError error;

START_TEST(every_index_goes_both_ways_and_mirrors) {
    int count = 0;
    for (int index = -1; index <= MARENGO_INDICES; index++) {
        MarengoAction action = marengo_action_of_index(index, _i);
        if (action == MARENGO_NONE)
            continue;
        count++;
        ck_assert_int_eq(marengo_index_of_action(action, _i), index);
        ck_assert_int_eq(marengo_index_of_action(marengo_mirror_action(action), _i),
                         marengo_mirror_index(index));
    }
    /* The pairs of squares at most two rows and two columns apart, and the pass. */
    ck_assert_int_eq(count, (5 * MARENGO_ROWS - 6) * (5 * MARENGO_COLUMNS - 6) + 1);
}

START_TEST(a_batch_fills_exactly_its_arrays) {
    MarengoBatch *batch = marengo_batch_new(GAMES, 3, 1, &error);
    for (int start = 0; start < 3; start++) {
        MarengoGame *game = marengo_game_new(NULL, start ? "pykrieg" : NULL, NULL, NULL);
        ck_assert(marengo_batch_add_start(batch, game, &error));
        marengo_game_free(game);
    }
    uint8_t endings[GAMES];
    MarengoArrays out = {.planes = calloc(GAMES, PLANE_BYTES),
                         .masks = calloc(GAMES, MARENGO_INDICES),
                         .endings = endings};
    ck_assert(marengo_batch_reset(batch, &out, &error));
    int ended = 0;
    for (int step = 0; step < 40; step++) {
        int64_t indices[GAMES];
        ck_assert(marengo_batch_random(batch, indices));
        ck_assert_int_eq(out.masks[indices[0]], 1);
        ck_assert_msg(marengo_batch_step(batch, indices, &out, &error), "%s", error.message);
        ended += endings[GAMES - 1] == MARENGO_TURN_LIMIT;
    }
    ck_assert_int_ge(ended, 2);
    MarengoGame *last = marengo_batch_game(batch, GAMES - 1);
    MarengoGame *mirrored = marengo_mirror_game(last);
    MarengoGame *twin = marengo_mirror_game(mirrored);
    MarengoState state;
    uint8_t planes[PLANE_BYTES];
    ck_assert(marengo_state(twin, &state) && marengo_planes(twin, state.side, planes));
    ck_assert_mem_eq(planes, out.planes + (GAMES - 1) * sizeof planes, sizeof planes);
    MarengoNet *net = marengo_net_open(NULL, &error);
    int32_t scores[GAMES];
    int32_t score = 0;
    ck_assert(marengo_net_score_batch(net, batch, scores));
    ck_assert(marengo_net_score_games(net, (const MarengoGame *[]){twin}, 1, &score));
    ck_assert_int_eq(score, scores[GAMES - 1]);
    ck_assert(!marengo_net_score_games(net, (const MarengoGame *[]){NULL}, 1, &score));
    marengo_net_free(net);
    marengo_game_free(last);
    marengo_game_free(mirrored);
    marengo_game_free(twin);
    marengo_batch_free(batch);
    free(out.planes);
    free(out.masks);
}

START_TEST(what_is_missing_or_too_early_fails) {
    int64_t index = MARENGO_INDICES - 1;
    MarengoBatch *batch = marengo_batch_new(1, 0, 0, NULL);
    ck_assert(!marengo_batch_reset(batch, &(MarengoArrays){0}, &error));
    expect_contains(error.message, "no position");
    ck_assert(!marengo_batch_step(batch, &index, &(MarengoArrays){0}, &error));
    expect_contains(error.message, "reset");
    ck_assert(!marengo_batch_random(batch, &index) && !marengo_batch_game(batch, 0));
    ck_assert(!marengo_batch_add_start(batch, NULL, NULL));
    marengo_batch_free(batch);
    ck_assert(!marengo_batch_new(0, 0, 0, NULL) && !marengo_batch_new(1, -1, 0, NULL));
    ck_assert(!marengo_planes(NULL, 0, NULL) && !marengo_mask(NULL, NULL));
    ck_assert(!marengo_net_open("README.md", NULL) && !marengo_net_score_batch(NULL, NULL, NULL));
    ck_assert(!marengo_mirror_game(NULL) && !marengo_plane_name(MARENGO_PLANES));
    ck_assert_int_eq(marengo_action_of_index(MARENGO_INDICES - 1, 2), MARENGO_NONE);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("library arrays");
    TCase *cases = tcase_create("marengo.h");
    tcase_add_loop_test(cases, every_index_goes_both_ways_and_mirrors, 0, 2);
    tcase_add_test(cases, a_batch_fills_exactly_its_arrays);
    tcase_add_test(cases, what_is_missing_or_too_early_fails);
    suite_add_tcase(suite, cases);
    return suite;
}
