/* Perft's short cuts, its table and its threads, each against a plainer way to the same count. */
#include "src/notation/kfen.h"
#include "src/perft/perft_threads.h"
#include "src/platform/file.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

enum { USUAL_SCENES = 100, ACTIONS_PER_GAME = 6 };

static int scene_count(void) {
    const char *text = getenv("SCENES");
    return text ? int_max((int)strtol(text, NULL, 10), USUAL_SCENES) : USUAL_SCENES;
}

static const GameKernel *best(void) {
    return game_kernel(simd_best());
}

static Game *random_game(Random *random) {
    Rules rules = scene_rules(random);
    Setup setup;
    scene_setup(random, rules, &setup);
    return game_create(&setup, rules);
}

/* Perft 2 corrects one survey for each move, where this plays the move and counts afresh. */
static void check_replies(const Position *position, const char *source, int number) {
    ActionList list;
    best()->list_actions(position, &list);
    uint64_t expected = 0;
    for (int index = 0; index < list.count; index++) {
        Position child = *position;
        best()->play(&child, list.actions[index]);
        expected += best()->perft(&child, 1, NULL);
    }
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
        if (game_kernel(path)->perft(position, 2, NULL) != expected)
            ck_abort_msg("%s %d, rules %#x: perft 2 is wrong on %s", source, number,
                         position->rules, simd_name(path));
}

static void check_replies_in_play(const Game *game, Random *random, int actions, const char *source,
                                  int number) {
    Position position = *game_position(game);
    for (; actions && !outcome_is_over(position.outcome); actions--) {
        check_replies(&position, source, number);
        ActionList list;
        best()->list_actions(&position, &list);
        best()->play(&position, scene_action(random, &list));
    }
}

START_TEST(replies_are_right_in_random_games) {
    for (int seed = 0; seed < scene_count(); seed++) {
        Random random = {(uint64_t)seed};
        Game *game = random_game(&random);
        check_replies_in_play(game, &random, ACTIONS_PER_GAME, "seed", seed);
        game_destroy(game);
    }
}

START_TEST(replies_are_right_in_middle_games) {
    Text file = {0};
    Error error;
    ck_assert_msg(file_read_text("data/positions.txt", MEBIBYTE, &file, &error), "%s",
                  error.message);
    Span rest = text_span(&file);
    Random random = {1};
    int count = 0;
    for (Span line; span_next_word(&rest, "\r\n", &line);) {
        if (line.start[0] == '#')
            continue;
        Game *game = kfen_read(line, rules_of_preset((Preset)(count++ % PRESETS)), &error);
        ck_assert_msg(game, "%s", error.message);
        check_replies_in_play(game, &random, scene_count() / USUAL_SCENES, "position", count);
        game_destroy(game);
    }
    ck_assert_int_gt(count, 100);
    text_destroy(&file);
}

typedef struct {
    const PerftOrder *order;
    ActionList list;
    int heard, wanted;
} Audience;

static bool check_action(void *context, Action action, uint64_t count) {
    Audience *audience = context;
    ck_assert(action_equal(action, audience->list.actions[audience->heard++]));
    Position child = *audience->order->position;
    best()->play(&child, action);
    ck_assert_uint_eq(count, best()->perft(&child, audience->order->depth - 1, NULL));
    return audience->heard < audience->wanted;
}

START_TEST(a_table_and_threads_change_no_count) {
    PerftTable *table = perft_table_create(1);
    int deep = 0;
    for (int seed = 0; seed < USUAL_SCENES; seed++) {
        Random random = {(uint64_t)seed};
        Game *game = random_game(&random);
        PerftOrder order = {best(), game_position(game), 2, 1 + seed % 4, {.table = table}};
        uint64_t pairs = best()->perft(order.position, 2, NULL);
        order.depth = pairs < 150 ? 4 : pairs < 600 ? 3 : 1;
        deep += pairs && order.depth == 4;
        Audience audience = {.order = &order, .wanted = MAX_ACTIONS};
        best()->list_actions(order.position, &audience.list);
        ck_assert_uint_eq(perft_team_count(&order, (PerftListener){check_action, &audience}),
                          best()->perft_playing_leaves(order.position, order.depth));
        ck_assert_int_eq(audience.heard, audience.list.count);

        audience.heard = 0;
        audience.wanted = 1;
        perft_team_count(&order, (PerftListener){check_action, &audience});
        ck_assert_int_eq(audience.heard, int_min(1, audience.list.count));
        game_destroy(game);
    }
    ck_assert_int_gt(deep, 3);
    perft_table_destroy(table);
}

START_TEST(sums_stop_at_the_largest_count) {
    ck_assert_uint_eq(perft_add(PERFT_OVERFLOW - 3, 2), PERFT_OVERFLOW - 1);
    ck_assert_uint_eq(perft_add(PERFT_OVERFLOW - 3, 4), PERFT_OVERFLOW);
    ck_assert_uint_eq(perft_add(PERFT_OVERFLOW, PERFT_OVERFLOW), PERFT_OVERFLOW);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("perft methods");
    TCase *cases = tcase_create("against plainer ones");
    tcase_set_timeout(cases, 0.6 * scene_count());
    tcase_add_test(cases, replies_are_right_in_random_games);
    tcase_add_test(cases, replies_are_right_in_middle_games);
    tcase_add_test(cases, a_table_and_threads_change_no_count);
    tcase_add_test(cases, sums_stop_at_the_largest_count);
    suite_add_tcase(suite, cases);
    return suite;
}
