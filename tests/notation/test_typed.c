#include "src/notation/kfen.h"
#include "src/notation/typed.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

/* The squares, what is typed, and the actions or the message. */
static const char *const TYPED[][3] = {
    {SKIRMISH, "", ""},
    {SKIRMISH, "8j 9j; x 11j", "8J9J x11J"},
    {SKIRMISH, "move 8J to 9J, attack 11J", "8J9J x11J"},
    {SKIRMISH, "8J→9J ×11J", "8J9J x11J"},
    {SKIRMISH, "8J->9Jx11J", "8J9J x11J"},
    {SKIRMISH, "p end end turn -- Z0", "pass pass pass pass pass"},
    {SKIRMISH, "8J9J 24J23J", "8J9J pass 24J23J"},
    {SKIRMISH, "8J9J.", "8J9J"},
    {SKIRMISH, "Turn 1 (North): 8J9J\r\n2) pass", "8J9J pass pass"},
    {SKIRMISH, "1. North moved 8J-9J, 10J-10K.\n2. South passed.", "8J9J 10J10K pass pass"},
    {SKIRMISH, "North moved 8J-9J and attacked South's infantry on 11J, 11 to 6: destroyed.",
     "8J9J x11J"},
    {RAID, "North moved 7J-8I (destroying the arsenal).", "7J8I"},
    {SKIRMISH, "% mine\n1. {bold} 8J9J!?,pass $1 {+0.35/7 0.1s} 2. pass *", "8J9J pass pass"},
    {SKIRMISH, "8J9J # or 8J8K\npass // slow", "8J9J pass"},
    {SKIRMISH, "8J9J {bold x11J", "Cannot read \"{bold\""},
    {SKIRMISH, "8J9J 1-0", "Cannot read \"1-0\""},
    {SKIRMISH, "8J9J 9J10K", "Cannot play 9J10K: "},
    {SKIRMISH, "South passed.", "Cannot play pass: it is North's turn"},
    {SKIRMISH, "8J-26J", "Cannot read \"8J-26J\": off the board"},
    {SKIRMISH, "J8-J9", "Cannot read \"J8-J9\": a letter-first square"},
    {SKIRMISH, "8J9J 10J", "Cannot read \"10J\": an action is"}};

START_TEST(actions_are_read_as_typed) {
    Error error;
    Game *game = kfen_read(span_of(fixture_board(TYPED[_i][0], "").text),
                           rules_of_preset(PRESET_STANDARD), &error);
    Actions actions = {0};
    Text read = {0};
    if (typed_read_actions(span_of(TYPED[_i][1]), game_position(game), &actions, &error)) {
        notation_write_actions(&read, actions.items, actions.count, ' ');
        ck_assert_str_eq(text_string(&read), TYPED[_i][2]);
    } else {
        ck_assert_msg(strstr(TYPED[_i][2], "Cannot"), "%s", error.message);
        expect_contains(error.message, TYPED[_i][2]);
    }
    text_destroy(&read);
    actions_destroy(&actions);
    game_destroy(game);
}

START_TEST(a_turn_is_told_from_a_title) {
    static const char *const turns[] = {"6i 6j", "19K-20J", "3. x7H",       "end",
                                        "6I6",   "I6J6",    "South passed."};
    static const char *const titles[] = {"End of the war", "Attack on the left",
                                         "1st game",       "2026-01-31",
                                         "North, South",   "-----",
                                         "3D view",        "Moves"};
    for (int index = 0; index < CASES(turns); index++)
        ck_assert_msg(typed_starts_action(span_of(turns[index])), "%s", turns[index]);
    for (int index = 0; index < CASES(titles); index++)
        ck_assert_msg(!typed_starts_action(span_of(titles[index])), "%s", titles[index]);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("typed");
    tcase_add_loop_test(tests, actions_are_read_as_typed, 0, CASES(TYPED));
    tcase_add_test(tests, a_turn_is_told_from_a_title);
    Suite *suite = suite_create("typed");
    suite_add_tcase(suite, tests);
    return suite;
}
