/* Perft's short cuts, its table and its threads, each against a plainer way to the same count. */
#include "src/notation/kfen.h"
#include "src/perft/perft.h"
#include "src/platform/file.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

enum { USUAL_SCENES = 100, ACTIONS_PER_GAME = 6 };

static int scene_count(void) {
    const char *text = getenv("SCENES");
    return text ? int_max((int)strtol(text, NULL, 10), USUAL_SCENES) : USUAL_SCENES;
}

static Game *random_game(Random *random) {
    Rules rules = scene_rules(random);
    Setup setup;
    scene_setup(random, rules, &setup);
    return game_create(&setup, rules);
}

/* Perft 2 corrects one survey for each move, where this plays the move and counts afresh. */
static void check_replies(Game *game, const Position *position, const char *source, int number) {
    ActionList list;
    position_legal_actions(position, &list);
    uint64_t expected = 0;
    for (int index = 0; index < list.count; index++) {
        Position child = *position;
        position_play(&child, list.actions[index]);
        expected += position_perft(&child, 1);
    }
    for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++) {
        game_set_path(game, path);
        if (position_perft(position, 2) != expected)
            ck_abort_msg("%s %d, rules %#x: perft 2 is wrong on %s", source, number,
                         position->rules, simd_name(path));
    }
}

static void check_replies_in_play(Game *game, Random *random, int actions, const char *source,
                                  int number) {
    Position position = *game_position(game);
    for (; actions && !outcome_is_over(position.outcome); actions--) {
        check_replies(game, &position, source, number);
        ActionList list;
        position_legal_actions(&position, &list);
        position_play(&position, scene_action(random, &list));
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
    const PerftParams *params;
    ActionList list;
    int reported, wanted;
} Divide;

static bool check_action(void *context, Action action, uint64_t count) {
    Divide *divide = context;
    ck_assert(action_equal(action, divide->list.actions[divide->reported++]));
    Position child = *divide->params->position;
    position_play(&child, action);
    ck_assert_uint_eq(count, position_perft(&child, divide->params->depth - 1));
    return divide->reported < divide->wanted;
}

START_TEST(a_table_and_threads_change_no_count) {
    PerftTable *table = perft_table_create(1);
    int deep = 0;
    for (int seed = 0; seed < USUAL_SCENES; seed++) {
        Random random = {(uint64_t)seed};
        Game *game = random_game(&random);
        PerftParams params = {game_position(game), .threads = 1 + seed % 4, .table = table,
                              .divide = check_action};
        uint64_t pairs = position_perft(params.position, 2);
        params.depth = pairs < 150 ? 4 : pairs < 600 ? 3 : 1;
        deep += pairs && params.depth == 4;
        Divide divide = {.params = &params, .wanted = MAX_ACTIONS};
        params.context = &divide;
        position_legal_actions(params.position, &divide.list);
        ck_assert_uint_eq(perft_run(&params),
                          position_perft_playing_leaves(params.position, params.depth));
        ck_assert_int_eq(divide.reported, divide.list.count);

        divide.reported = 0;
        divide.wanted = 1;
        perft_run(&params);
        ck_assert_int_eq(divide.reported, int_min(1, divide.list.count));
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
