/* A game's steps: playing lists, undo and redo, the turn limit and the ends that players declare.
 */
#include "src/game/game.h"
#include "tests/game/example.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

/* Long enough to pass several of the stored positions that undo replays from. */
enum { LONG_GAME = 700 };

static Game *staged_game(const char *pieces) {
    Setup setup;
    pieces_setup(pieces, &setup);
    Game *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
    ck_assert_ptr_nonnull(game);
    return game;
}

static bool try_step(Game *game, Action step) {
    Refusal refusal;
    return game_play(game, &step, 1, &refusal);
}

static bool try_action(Game *game, const char *token) {
    return try_step(game, example_action(token));
}

static bool is_at(const Game *game, const Position *position) {
    const unsigned char *bytes = (const unsigned char *)game_position(game);
    return memcmp(bytes, (const unsigned char *)position, sizeof *position) == 0;
}

/* Plays on until the game ends or has `goal` steps, and keeps every position. */
static void play_randomly(Game *game, Random *random, Position *seen, size_t goal) {
    for (;;) {
        size_t steps = game_step_count(game);
        memcpy(&seen[steps], game_position(game), sizeof *seen);
        if (steps == goal || outcome_is_over(game_outcome(game)))
            return;
        ActionList list;
        position_legal_actions(game_position(game), &list);
        ck_assert(try_step(game, scene_action(random, &list)));
    }
}

static void wander(Game *game, Random *random, const Position *seen) {
    size_t length = game_step_count(game);
    for (int jump = 0; jump < 20; jump++) {
        size_t here = game_step_count(game);
        size_t there = random_below(random, (int)length + 1);
        game_set_path(game, random_below(random, (int)simd_best() + 1));
        ck_assert(there < here ? game_undo(game, here - there) : game_redo(game, there - here));
        ck_assert_uint_eq(game_redo_count(game), length - there);
        ck_assert(is_at(game, &seen[there]));
    }
}

START_TEST(undo_and_redo_restore_every_byte) {
    Position *seen = aligned_alloc(alignof(Position), (LONG_GAME + 1) * sizeof *seen);
    size_t longest = 0;
    for (int seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Rules rules = scene_rules(&random);
        Setup setup;
        scene_setup(&random, rules, &setup);
        Game *game = game_create(&setup, rules);
        play_randomly(game, &random, seen, LONG_GAME);
        longest = game_step_count(game) > longest ? game_step_count(game) : longest;
        wander(game, &random, seen);
        /* Again, on a branch that leaves the first line wherever the wandering ended. */
        play_randomly(game, &random, seen, LONG_GAME);
        wander(game, &random, seen);
        ck_assert(game_undo(game, game_step_count(game)));
        ck_assert(is_at(game, &seen[0]));
        game_destroy(game);
    }
    ck_assert_uint_eq(longest, LONG_GAME);
    free(seen);
}
END_TEST

START_TEST(too_many_steps_change_nothing) {
    Game *game = staged_game(HOMES);
    ck_assert(!game_undo(game, 1));
    ck_assert(try_action(game, "1A2A") && try_action(game, "pass") && game_undo(game, 1));
    Position before = *game_position(game);
    ck_assert(!game_undo(game, 2));
    ck_assert(!game_redo(game, 2));
    ck_assert(is_at(game, &before));
    game_destroy(game);
}
END_TEST

START_TEST(a_refused_list_changes_nothing) {
    Game *game = staged_game(HOMES);
    ck_assert(try_action(game, "pass") && game_undo(game, 1));
    Action list[] = {example_action("1A2A"), example_action("pass"), example_action("25T23T")};
    Refusal refusal;
    ck_assert(!game_play(game, list, 3, &refusal));
    ck_assert_uint_eq(refusal.index, 2);
    ck_assert_str_eq(refusal.reason, "infantry moves one square");
    ck_assert(is_at(game, game_first_position(game)));
    ck_assert_uint_eq(game_redo_count(game), 1);
    game_destroy(game);
}
END_TEST

START_TEST(a_new_step_forgets_the_undone_ones) {
    Game *game = staged_game(HOMES);
    ck_assert(try_action(game, "1A2A") && try_action(game, "pass") && game_undo(game, 2));
    ck_assert(try_action(game, "1A1B"));
    ck_assert_uint_eq(game_redo_count(game), 0);
    game_destroy(game);
}
END_TEST

START_TEST(the_other_sides_move_implies_a_pass) {
    Game *game = staged_game(HOMES);
    ck_assert(!try_action(game, "25T24T"));
    ck_assert(try_action(game, _i ? "battle" : "1A2A"));
    ck_assert(!try_action(game, "25T23T"));
    ck_assert_uint_eq(game_step_count(game), 1);
    ck_assert(try_action(game, "25T24T"));
    ck_assert_uint_eq(game_step_count(game), 3);
    ck_assert_int_eq(game_steps(game)[1].kind, ACTION_PASS);
    game_destroy(game);
}
END_TEST

START_TEST(the_turn_limit_draws_an_open_game) {
    Game *game = staged_game(HOMES);
    game_set_turn_limit(game, 2);
    ck_assert(try_action(game, "pass") && try_action(game, "25T24T"));
    ck_assert_int_eq(game_outcome(game).condition, END_NONE);
    ck_assert(!try_action(game, "1A2A"));
    ck_assert(try_action(game, "pass"));
    ck_assert_int_eq(game_outcome(game).condition, END_TURN_LIMIT);
    ck_assert(!try_action(game, "pass"));
    game_set_turn_limit(game, 0);
    ck_assert(try_action(game, "pass"));
    game_destroy(game);
}
END_TEST

START_TEST(a_win_in_the_last_turn_stands) {
    Game *game = staged_game(NORTH_HOME "I9A a10A i10C");
    game_set_turn_limit(game, 1);
    ck_assert(try_action(game, "9A10A"));
    ck_assert_int_eq(game_outcome(game).condition, END_ARSENAL_DESTRUCTION);
    game_destroy(game);
}
END_TEST

static const struct {
    ActionKind step;
    Outcome outcome;
} DECLARATIONS[] = {
    {ACTION_NORTH_SURRENDERS, {END_SURRENDER, SOUTH}},
    {ACTION_SOUTH_SURRENDERS, {END_SURRENDER, NORTH}},
    {ACTION_AGREE_DRAW, {.condition = END_AGREEMENT}},
};

START_TEST(a_declared_end_is_a_step) {
    Game *game = staged_game(HOMES);
    ck_assert(try_step(game, action_plain(DECLARATIONS[_i].step)));
    Outcome outcome = game_outcome(game);
    ck_assert_int_eq(outcome.condition, DECLARATIONS[_i].outcome.condition);
    ck_assert(outcome_is_draw(outcome) || outcome.winner == DECLARATIONS[_i].outcome.winner);
    ck_assert(!try_action(game, "pass"));
    ck_assert(game_undo(game, 1));
    ck_assert(is_at(game, game_first_position(game)));
    game_destroy(game);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("history");
    TCase *cases = tcase_create("steps");
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, undo_and_redo_restore_every_byte);
    tcase_add_test(cases, too_many_steps_change_nothing);
    tcase_add_test(cases, a_refused_list_changes_nothing);
    tcase_add_test(cases, a_new_step_forgets_the_undone_ones);
    tcase_add_loop_test(cases, the_other_sides_move_implies_a_pass, 0, 2);
    tcase_add_test(cases, the_turn_limit_draws_an_open_game);
    tcase_add_test(cases, a_win_in_the_last_turn_stands);
    tcase_add_loop_test(cases, a_declared_end_is_a_step, 0,
                        sizeof DECLARATIONS / sizeof *DECLARATIONS);
    suite_add_tcase(suite, cases);
    return suite;
}
