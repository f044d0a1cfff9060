#include "src/book/deployment.h"
#include "src/notation/kfen_board.h"
#include "src/notation/notation.h"
#include "src/notation/rule_text.h"
#include "src/platform/file.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

START_TEST(squares_and_actions_round_trip) {
    Error error;
    for (int index = 0; index < SQUARES; index++) {
        Square square = NO_SQUARE;
        ck_assert(
            notation_read_square(span_of(notation_square((Square)index).text), &square, &error));
        ck_assert_int_eq(square, index);
        Action actions[] = {action_move(square, (Square)(SQUARES - 1 - index)),
                            action_attack(square)};
        for (int kind = 0; kind < CASES(actions); kind++) {
            Action read;
            ck_assert(
                notation_read_action(span_of(notation_action(actions[kind]).text), &read, &error));
            ck_assert(action_equal(read, actions[kind]));
        }
    }
    Token corners = notation_action(action_move(0, SQUARES - 1));
    ck_assert_str_eq(corners.text, "1A25T");
}

static const char *const BAD_SQUARES[][2] = {
    {"H4", "letter-first"},  {"26A", "off the board"}, {"0A", "off the board"},
    {"1U", "off the board"}, {"", "column number"},    {"7H7", "column number"},
};

START_TEST(a_bad_square_is_explained) {
    Square square = NO_SQUARE;
    Error error;
    ck_assert(!notation_read_square(span_of(BAD_SQUARES[_i][0]), &square, &error));
    expect_contains(error.message, BAD_SQUARES[_i][1]);
}

START_TEST(lists_take_commas_spaces_and_any_case) {
    Game *game = deployment_start_game((RuleChoice){0});
    Error error;
    ck_assert(notation_play(game, span_of(" , "), &error));
    ck_assert(notation_play(game, span_of(" 6i6j,\tPASS, X6J  3G3F 15k14K,"), &error));
    Line steps = fixture_steps(game);
    ck_assert_str_eq(steps.text, "6I6J pass x6J 3G3F pass 15K14K");
    game_destroy(game);
}

static const char *const BAD_LISTS[][2] = {
    {"pass pass,6G9G", "Invalid move: 6G9G (action 3: infantry moves one square)"},
    {"6I6J 15K14K x1a", "Invalid move: x1a (action 3: there is no enemy unit to attack)"},
    {"6I6J I6J6", "Invalid move: I6J6 (action 2: a letter-first square is ambiguous: write the "
                  "column number, then the row letter, as in 6G7H or x7H)"},
    {"xH7", "(action 1: a letter-first"},
    {"6I26J", "(action 1: off the board"},
    {"99999999999999999999999I6J", "(action 1: off the board"},
    {"6I", "(action 1: an action is"},
    {"6I\x1b[2J6J", "Invalid move: 6I[2J6J (action 1: an action is"},
    {"battle", "(action 1: an action is"},
};

START_TEST(a_bad_list_is_explained_and_plays_nothing) {
    Game *game = deployment_start_game((RuleChoice){0});
    Error error;
    ck_assert(!notation_play(game, span_of(BAD_LISTS[_i][0]), &error));
    expect_contains(error.message, BAD_LISTS[_i][1]);
    ck_assert_uint_eq(game_step_count(game), 0);
    game_destroy(game);
}

static const char *const HISTORIES[] = {"battle pass surrender-north", "surrender-south",
                                        "6I6J draw"};

START_TEST(a_stored_history_has_steps_that_are_not_actions) {
    Game *game = deployment_start_game((RuleChoice){0});
    Error error;
    ck_assert(notation_play_steps(game, span_of(HISTORIES[_i]), &error));
    ck_assert(outcome_is_over(game_outcome(game)));
    Line steps = fixture_steps(game);
    ck_assert_str_eq(steps.text, HISTORIES[_i]);
    game_destroy(game);
}

static const char *const HOUSE_RULES[][2] = {
    {"", ""},
    {"<Empty>", ""},
    {" Relays-Support = ON , networks=off,", "networks=off,relays-support=on"},
    {"networks=off,networks=on", "networks=on"},
};

START_TEST(house_rules_replace_the_old_ones_and_keep_the_preset) {
    RuleChoice choice = {PRESET_STANDARD, 1U << RULE_COLLAPSE_LOSES, 0};
    Error error;
    ck_assert(rule_text_read_preset(span_of("Debord"), &choice, &error));
    ck_assert_uint_eq(choice.forced_on, 1U << RULE_COLLAPSE_LOSES);
    ck_assert(rule_text_read_house_rules(span_of(HOUSE_RULES[_i][0]), &choice, &error));
    ck_assert_int_eq(choice.preset, PRESET_DEBORD);
    Text text = {0};
    text_append(&text, rule_text_house_rules(choice).text);
    ck_assert_str_eq(text_string(&text), HOUSE_RULES[_i][1]);
    text_destroy(&text);
}

static const char *const BAD_RULES[][2] = {
    {"networks=off,flying=on", "no switch is called flying"},
    {"networks", "switch=on or switch=off"},
    {"networks=maybe", "switch=on or switch=off"},
    {"networks=off relays-support=on", "joined by commas"},
};

START_TEST(bad_rules_change_nothing) {
    RuleChoice choice = {PRESET_PYKRIEG, 2, 4};
    Error error;
    ck_assert(!rule_text_read_house_rules(span_of(BAD_RULES[_i][0]), &choice, &error));
    expect_contains(error.message, BAD_RULES[_i][1]);
    ck_assert(!rule_text_read_preset(span_of(BAD_RULES[_i][0]), &choice, &error));
    expect_contains(error.message, "standard, pykrieg and debord");
    ck_assert(choice.preset == PRESET_PYKRIEG && choice.forced_on == 2 && choice.forced_off == 4);
}

START_TEST(the_built_in_deployments_are_the_published_ones) {
    Text file = {0};
    Error error;
    ck_assert(file_read_text("data/deployments.txt", MEBIBYTE, &file, &error));
    int index = 0;
    Span line;
    for (Span rest = text_span(&file); span_next_word(&rest, "\n", &line);) {
        if (line.start[0] == '#')
            continue;
        ck_assert_int_lt(index, deployment_count());
        Setup setup;
        deployment_setup(index, &setup);
        Text built_in = {0};
        text_printf(&built_in, "%s ", deployment_name(index++));
        kfen_board_write(&built_in, &setup);
        ck_assert_uint_eq(built_in.length, line.length);
        ck_assert_mem_eq(built_in.bytes, line.start, line.length);
        text_destroy(&built_in);
    }
    ck_assert_int_eq(index, deployment_count());
    text_destroy(&file);
}

START_TEST(startpos_depends_on_the_preset) {
    ck_assert_int_eq(deployment_of_startpos(PRESET_STANDARD), deployment_find("Book-1987"));
    ck_assert_int_eq(deployment_of_startpos(PRESET_DEBORD), deployment_find("book-1987"));
    ck_assert_str_eq(deployment_name(deployment_of_startpos(PRESET_PYKRIEG)), "pykrieg");
    ck_assert_int_eq(deployment_find("waterloo"), -1);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("notation");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, squares_and_actions_round_trip);
    tcase_add_loop_test(tests, a_bad_square_is_explained, 0, CASES(BAD_SQUARES));
    tcase_add_test(tests, lists_take_commas_spaces_and_any_case);
    tcase_add_loop_test(tests, a_bad_list_is_explained_and_plays_nothing, 0, CASES(BAD_LISTS));
    tcase_add_loop_test(tests, a_stored_history_has_steps_that_are_not_actions, 0,
                        CASES(HISTORIES));
    tcase_add_loop_test(tests, house_rules_replace_the_old_ones_and_keep_the_preset, 0,
                        CASES(HOUSE_RULES));
    tcase_add_loop_test(tests, bad_rules_change_nothing, 0, CASES(BAD_RULES));
    tcase_add_test(tests, the_built_in_deployments_are_the_published_ones);
    tcase_add_test(tests, startpos_depends_on_the_preset);
    Suite *suite = suite_create("notation");
    suite_add_tcase(suite, tests);
    return suite;
}
