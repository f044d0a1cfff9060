/* Games through include/marengo.h alone. */
#include "include/marengo.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <limits.h>

static MarengoError error;

static MarengoGame *new_game(const char *position) {
    MarengoGame *game = marengo_game_new(position, NULL, NULL, &error);
    ck_assert_msg(game, "%s", error.message);
    return game;
}

static MarengoAction parse(const char *name) {
    return marengo_parse_action(name, NULL);
}

static MarengoState state_of(const MarengoGame *game) {
    MarengoState state;
    ck_assert(marengo_state(game, &state));
    return state;
}

static uint64_t walk(MarengoGame *game, int depth) {
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    int count = marengo_legal_actions(game, actions);
    if (depth == 1)
        return count;
    uint64_t total = 0;
    for (int index = 0; index < count; index++) {
        ck_assert_ptr_null(marengo_push(game, actions[index]));
        total += walk(game, depth - 1);
        ck_assert_int_eq(marengo_pop(game), actions[index]);
    }
    return total;
}

START_TEST(push_and_pop_walk_the_tree_that_perft_counts) {
    MarengoGame *game = new_game(NULL);
    uint64_t key = state_of(game).key;
    uint64_t count = 0;
    ck_assert(marengo_perft(game, 2, &count, NULL));
    ck_assert_uint_eq(count, 17513);
    ck_assert_uint_eq(walk(game, 2), count);
    ck_assert_uint_eq(state_of(game).key, key);
    ck_assert_int_eq(marengo_pop(game), MARENGO_NONE);
    ck_assert(!marengo_perft(game, 65, &count, &error));
    expect_contains(error.message, "0 to 64");
    marengo_game_free(game);
}

START_TEST(only_the_numbers_of_actions_have_names) {
    int named = 0;
    char name[MARENGO_NAME_SIZE];
    for (MarengoAction action = -3; action < 8 << 18; action++) {
        if (!marengo_action_name(action, name) || (named++ % 97 && action < 1 << 18))
            continue;
        ck_assert_int_eq(parse(name), action);
        ck_assert_int_eq(marengo_action(marengo_action_kind(action), marengo_action_from(action),
                                        marengo_action_to(action)),
                         action);
    }
    ck_assert_int_eq(named, 500 * 500 + 500 + 5);
    ck_assert_int_eq(parse("2a1b"), 1 << 9 | 25);
    ck_assert_str_eq(marengo_square_name(marengo_parse_square("25t", NULL), name), "25T");
    ck_assert_int_eq(marengo_parse_square("H4", &error), MARENGO_NONE);
    ck_assert_int_eq(marengo_action(MARENGO_PASS, 0, 0), MARENGO_NONE);
    ck_assert_int_eq(marengo_action(MARENGO_MOVE, 0, 500), MARENGO_NONE);
}

#define EMPTY "_________________________/"
#define SIX_EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY
#define DUEL "A____Ci_I________________/" SIX_EMPTY SIX_EMPTY SIX_EMPTY "_______________________ia"

START_TEST(a_capture_shows_in_every_query) {
    MarengoGame *game = new_game("kfen " DUEL "/N/M/[]/1/[] moves pass pass");
    MarengoUnit units[MARENGO_MAX_UNITS];
    ck_assert_int_eq(marengo_units(game, units), 4);
    ck_assert(units[1].letter == 'i' && units[1].square == 6 && units[1].side == MARENGO_SOUTH);
    ck_assert(units[0].kind == MARENGO_CAVALRY && units[0].online && !units[2].online);
    ck_assert_int_eq(marengo_terrain(game, 499), MARENGO_SOUTH_ARSENAL);
    int squares[MARENGO_SQUARES];
    ck_assert_int_eq(marengo_lit_squares(game, MARENGO_NORTH, squares), 6 + 19 + 19);
    MarengoCombat combat;
    ck_assert(marengo_combat(game, 6, &combat));
    ck_assert_str_eq(combat.outcome, "capture");
    ck_assert(combat.attack == 7 && combat.attacker_count == 1 && combat.attackers[0].square == 5);
    ck_assert(!marengo_combat(game, 7, &combat));
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    ck_assert_int_eq(marengo_legal_actions_at(game, 6, actions), 1);

    MarengoEffect preview;
    MarengoEffect last;
    ck_assert(marengo_preview(game, actions[0], &preview));
    ck_assert_ptr_null(marengo_push(game, actions[0]));
    ck_assert(marengo_last_effect(game, &last));
    ck_assert(last.removed == 6 && last.online_count == 1 && last.came_online[0] == 8);
    ck_assert(preview.removed == 6 && preview.action == last.action);
    ck_assert(state_of(game).turn == 4 && state_of(game).side == MARENGO_SOUTH);
    ck_assert_int_eq(marengo_steps(game, actions, 2), 3);
    ck_assert_int_eq(actions[1], parse("pass"));
    char *kfen = marengo_first_kfen(game);
    ck_assert_str_eq(kfen, DUEL "/N/M/[]/1/[]");
    marengo_free(kfen);
    marengo_game_free(game);
}

START_TEST(a_refusal_changes_nothing) {
    MarengoGame *game = new_game(DUEL " moves 6A5A");
    ck_assert_str_eq(marengo_push(game, parse("24T23T")), "it is the other side's turn");
    ck_assert(!marengo_play(game, "24T23T 9A9B", &error));
    expect_contains(error.message, "action 2: that unit is offline");
    ck_assert_int_eq(marengo_steps(game, NULL, 0), 1);
    ck_assert(marengo_play(game, "24T23T", NULL));
    ck_assert_int_eq(marengo_steps(game, NULL, 0), 3);
    marengo_game_free(game);
}

START_TEST(a_copy_has_the_rules_the_limit_and_the_steps) {
    MarengoGame *game = marengo_game_new("startpos moves pass", "debord", "networks=off", NULL);
    ck_assert(marengo_set_turn_limit(game, 2));
    MarengoGame *copy = marengo_game_copy(game);
    marengo_game_free(game);
    char *house_rules = marengo_house_rules(copy);
    ck_assert_str_eq(house_rules, "networks=off");
    marengo_free(house_rules);
    ck_assert_str_eq(marengo_rules(copy), "debord");
    ck_assert_ptr_null(marengo_push(copy, parse("pass")));
    ck_assert_str_eq(state_of(copy).condition, "turn_limit");
    ck_assert(state_of(copy).over && state_of(copy).winner == MARENGO_NONE);
    MarengoAction actions[MARENGO_MAX_ACTIONS];
    ck_assert_int_eq(marengo_legal_actions(copy, actions), 0);
    ck_assert_str_eq(marengo_refusal(copy, parse("pass")), "the game is over");
    marengo_game_free(copy);
}

static const struct {
    const char *position, *rules, *house_rules, *message;
} BAD_GAMES[] = {
    {"startpos", "chess", NULL, "rule sets are"},
    {"startpos", NULL, "flying=on", "flying"},
    {"startpos moves 1A2A", NULL, NULL, "no unit"},
    {EMPTY EMPTY, NULL, NULL, "20"},
};

START_TEST(a_bad_game_is_explained) {
    ck_assert_ptr_null(marengo_game_new(BAD_GAMES[_i].position, BAD_GAMES[_i].rules,
                                        BAD_GAMES[_i].house_rules, &error));
    expect_contains(error.message, BAD_GAMES[_i].message);
}

static const int BAD_NUMBERS[] = {INT_MIN, -1, 500, 511, 7 << 18, INT_MAX};

START_TEST(bad_numbers_fail) {
    MarengoGame *game = new_game(NULL);
    int bad = BAD_NUMBERS[_i];
    int numbers[MARENGO_MAX_ACTIONS];
    ck_assert_ptr_nonnull(marengo_push(game, bad));
    ck_assert(!marengo_preview(game, bad, &(MarengoEffect){0}));
    ck_assert(!marengo_unit_at(game, bad, &(MarengoUnit){0}));
    ck_assert(!marengo_combat(game, bad, &(MarengoCombat){0}));
    ck_assert_int_eq(marengo_terrain(game, bad), MARENGO_NONE);
    ck_assert_int_eq(marengo_lit_squares(game, bad, numbers), MARENGO_NONE);
    ck_assert_int_eq(marengo_legal_actions_at(game, bad, numbers), MARENGO_NONE);
    ck_assert_int_eq(marengo_action(bad, 0, 0), MARENGO_NONE);
    ck_assert_ptr_null(marengo_square_name(bad, (char[MARENGO_NAME_SIZE]){0}));
    marengo_game_free(game);
}

/* Without a game, and then with nowhere to put the answer. */
START_TEST(missing_arguments_fail) {
    MarengoGame *game = _i ? new_game("startpos moves pass") : NULL;
    ck_assert(!marengo_state(game, NULL) && !marengo_last_effect(game, NULL));
    ck_assert(!marengo_play(game, NULL, NULL) && !marengo_perft(game, 1, NULL, NULL));
    ck_assert(!marengo_set_turn_limit(game, -1) && !marengo_combat(game, 0, NULL));
    ck_assert(marengo_legal_actions(game, NULL) < 0 && marengo_units(game, NULL) < 0);
    ck_assert(marengo_steps(game, NULL, 1) < 0 && marengo_lit_squares(game, 0, NULL) < 0);
    ck_assert(!marengo_kfen(NULL) && !marengo_game_copy(NULL) && !marengo_rules(NULL));
    ck_assert(marengo_push(NULL, 0) && marengo_pop(NULL) < 0 && parse(NULL) < 0);
    marengo_game_free(game);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("library games");
    TCase *cases = tcase_create("marengo.h");
    tcase_set_timeout(cases, 60);
    tcase_add_test(cases, push_and_pop_walk_the_tree_that_perft_counts);
    tcase_add_test(cases, only_the_numbers_of_actions_have_names);
    tcase_add_test(cases, a_capture_shows_in_every_query);
    tcase_add_test(cases, a_refusal_changes_nothing);
    tcase_add_test(cases, a_copy_has_the_rules_the_limit_and_the_steps);
    tcase_add_loop_test(cases, a_bad_game_is_explained, 0, CASES(BAD_GAMES));
    tcase_add_loop_test(cases, bad_numbers_fail, 0, CASES(BAD_NUMBERS));
    tcase_add_loop_test(cases, missing_arguments_fail, 0, 2);
    suite_add_tcase(suite, cases);
    return suite;
}
