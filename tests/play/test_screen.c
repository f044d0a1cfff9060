/* The full-screen game, on a pseudo-terminal. */
#include "src/notation/notation.h"
#include "tests/play/fixture.h"
#include "tests/play/pty.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/resource.h>

static void step(Pty *pty, const char *keys, const char *expected) {
    pty_press(pty, keys);
    pty_expect(pty, expected);
}

static void click_square(Pty *pty, const char *name, const char *expected) {
    Square square = NO_SQUARE;
    ck_assert(notation_read_square(span_of(name), &square, &(Error){0}));
    pty_click(pty, 1 + square_row(square), 2 + 2 * square_column(square));
    pty_expect(pty, expected);
}

static int quit(Pty *pty) {
    pty_press(pty, "q\r");
    return pty_finish(pty);
}

static void type_file(Pty *pty, const char *command, const char *expected) {
    pty_press(pty, command);
    pty_press(pty, scratch_path("saved.kfen").text);
    step(pty, "\r", expected);
}

START_TEST(the_picker_plays_a_game_to_a_win) {
    Pty pty = PTY_START("--load", position_file(RACE).text, "--engine", FAKE);
    step(&pty, "\r", "Move infantry 5C to 5D");
    step(&pty, RIGHT, "Move infantry 5C to 6D");
    pty_expect(&pty, "Cuts off North's I6D.");
    step(&pty, ESCAPE, "North's infantry on 5C");
    step(&pty, " \r", "Moves left: 4 of 5");
    step(&pty, "<", "Took back 5C5D.");
    step(&pty, ">", "Played 5C5D again.");
    pty_expect(&pty, "Enter ends the turn");
    step(&pty, "\r", "Turn 3: North (you)");
    type_file(&pty, "save ", "Saved as");
    ck_assert_int_eq(strncmp(saved_steps("saved.kfen"), "5C5D pass ", 10), 0);
    step(&pty, "undo\r", "Turn 1: North (you)");
    type_file(&pty, "load ", "Turn 3: North (you)");
    step(&pty, "\r", "Destroys the arsenal");
    step(&pty, "\r", "Enter leaves");
    pty_expect(&pty, "North wins");
    pty_press(&pty, "\r");
    ck_assert_int_eq(pty_finish(&pty), 0);
    expect_contains(kept_steps(0), "5D5E");
}

START_TEST(tab_and_arrows_walk_the_units_and_the_targets) {
    Pty pty = PTY_START("--load", position_file(SKIRMISH).text, "--side", "both");
    pty_expect(&pty, "North's infantry on 6D");
    step(&pty, LEFT, "North's cavalry on 5D");
    step(&pty, UP, "North's cannon on 5C");
    step(&pty, "\033[Z", "End the turn.");
    step(&pty, "\t\t\t\t", "Attack 16 = ");
    step(&pty, "\r", "Units: North 3, South 1");
    ck_assert_int_eq(quit(&pty), 0);
    ck_assert_str_eq(kept_steps(0), "x5E");
}

START_TEST(ones_own_attack_is_still_told_after_the_reply) {
    Pty pty = PTY_START("--load", position_file(SKIRMISH).text, "--engine", FAKE);
    step(&pty, "x5E\r", "Your attack on 5E: destroyed. South: ");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(the_mouse_moves_attacks_and_presses_buttons) {
    Pty pty = PTY_START("--load", position_file(SKIRMISH).text, "--side", "both");
    click_square(&pty, "6D", "Move infantry 6D to");
    click_square(&pty, "9D", "infantry moves one square");
    click_square(&pty, "6E", "Moves left: 4 of 5");
    click_square(&pty, "5E", "Enter attacks");
    click_square(&pty, "5E", "Turn 2: South");
    pty_click(&pty, 23, 2);
    pty_expect(&pty, "Turn 3: North");
    ck_assert_int_eq(quit(&pty), 0);
    ck_assert_str_eq(kept_steps(0), "6D6E x5E pass");
}

START_TEST(a_unit_that_owes_a_retreat_is_already_in_hand) {
    Pty pty = PTY_START("--load", position_file("5A=A 5D=C 5E=i 5T=a").text, "--side", "both");
    step(&pty, "x5E", "Attack 7 = C5D:7");
    step(&pty, "\r", "Move infantry 5E to");
    step(&pty, "pass\r", "a retreat must be made first");
    step(&pty, "\r", "Moves left: 4 of 5");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(a_watcher_pauses_and_steps_back) {
    Pty pty = PTY_START("--side", "none", "--engine", FAKE);
    pty_expect(&pty, "Turn 2: South (engine)");
    step(&pty, " ", "Paused");
    step(&pty, "<", "Took back a turn.");
    step(&pty, " ", "Space pauses");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(a_loss_and_a_surrender_exit_with_1) {
    Pty pty = PTY_START("--load", position_file(DOOMED).text, "--level", "10", "--movetime", "100");
    step(&pty, "pass\r", "South wins");
    ck_assert_int_eq(quit(&pty), 1);
    pty = PTY_START("--engine", FAKE);
    step(&pty, "surrender\r", "Surrender this game?");
    step(&pty, "n", "[pass]");
    step(&pty, "surrender\ry", "South wins");
    ck_assert_int_eq(quit(&pty), 1);
}

START_TEST(an_unfinished_game_is_offered_with_its_side_and_rules) {
    Pty pty = PTY_START("--side", "south", "--rules", "debord", "--level", "7", "--engine", FAKE);
    pty_expect(&pty, "Turn 2: South (you)");
    ck_assert_int_eq(quit(&pty), 0);
    pty = PTY_START("--engine", FAKE);
    pty_expect(&pty, "Resume the last game (turn 2, South to move)?");
    step(&pty, "y", "You are South (small letters), against level 7.");
    step(&pty, "rules\r ", "Relays support their friends.");
    step(&pty, "q", "Turn 2: South (you)");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(thinking_shows_and_can_be_interrupted) {
    Pty pty = PTY_START("--level", "10", "--movetime", "3600000");
    step(&pty, "hint\r", "Finding a hint...");
    step(&pty, ESCAPE, "Hint: ");
    step(&pty, "pass\r", "Thinking...");
    step(&pty, "undo\r", "Took back a turn.");
    step(&pty, "redo\r", "Depth ");
    step(&pty, CONTROL_C, "Turn 3: North (you)");
    pty_press(&pty, CONTROL_C);
    ck_assert_int_eq(pty_finish(&pty), 0);
}

START_TEST(an_army_is_placed_with_the_cursor) {
    Pty pty = PTY_START("--setup", "free", "--engine", FAKE);
    step(&pty, "\r", "infantry: 8 left");
    step(&pty, "\t" LEFT "\r", "cavalry: 3 left");
    step(&pty, "\r", "cavalry: 4 left");
    click_square(&pty, "5K", "outside North's territory");
    step(&pty, "auto\rstart\r", "Units: North 17, South 17");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(a_flipped_board_takes_clicks_and_arrows_as_it_is_drawn) {
    Pty pty = PTY_START("--load", position_file(RACE).text, "--flip", "--engine", FAKE);
    click_square(&pty, "21R", "Move infantry 5C to 5D");
    step(&pty, RIGHT, "Move infantry 5C to 4D");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(the_question_before_replacing_a_file_names_it) {
    scratch_write("saved.kfen", span_of("precious"));
    Pty pty = PTY_START("--engine", FAKE);
    type_file(&pty, "save ", "Replace it?");
    step(&pty, "n", "[pass]");
    ck_assert_str_eq(file_text("saved.kfen"), "precious");
    ck_assert_int_eq(quit(&pty), 0);
}

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT};

START_TEST(a_signal_restores_the_terminal) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGNALS[_i], SIG_DFL);
    Pty pty = PTY_START("--engine", FAKE);
    step(&pty, "6I6J\r", "Moves left: 4 of 5");
    kill(pty.pid, SIGNALS[_i]);
    ck_assert_int_eq(pty_finish(&pty), 128 + SIGNALS[_i]);
    if (SIGNALS[_i] != SIGABRT)
        ck_assert_str_eq(kept_steps(0), "6I6J");
}

START_TEST(the_game_survives_a_resize_and_a_suspend) {
    signal(SIGTSTP, SIG_DFL);
    Pty pty = PTY_START("--engine", FAKE);
    pty_resize(&pty, 10, 30);
    pty_expect(&pty, "The board needs 80 by 24.");
    pty_resize(&pty, 30, 110);
    pty_expect(&pty, "10 11 12 13");
    /* With no shell to go back to it does not stop, but it does let go of the terminal. */
    step(&pty, "\032", "\033[?1049l");
    pty_expect(&pty, "\033[?1049h");
    step(&pty, "6I6J\r", "Moves left: 4 of 5");
    ck_assert_int_eq(quit(&pty), 0);
}

START_TEST(no_color_beats_the_flag_and_ascii_is_ascii) {
    if (_i)
        setenv("NO_COLOR", "1", true);
    Pty pty = PTY_START("--engine", FAKE, "--color=always", _i ? "--ascii" : NULL);
    pty_expect(&pty, "[quit]");
    ck_assert_int_eq(strstr(text_string(&pty.output), "\033[31m") != NULL, !_i);
    bool wide = false;
    for (size_t index = 0; index < pty.output.length; index++)
        wide |= (unsigned char)pty.output.bytes[index] > 127;
    ck_assert_int_eq(wide, !_i);
    ck_assert_int_eq(quit(&pty), 0);
}

Suite *test_suite(void) {
    TCase *tests = play_test_case("screen");
    tcase_add_test(tests, the_picker_plays_a_game_to_a_win);
    tcase_add_test(tests, tab_and_arrows_walk_the_units_and_the_targets);
    tcase_add_test(tests, ones_own_attack_is_still_told_after_the_reply);
    tcase_add_test(tests, the_mouse_moves_attacks_and_presses_buttons);
    tcase_add_test(tests, a_unit_that_owes_a_retreat_is_already_in_hand);
    tcase_add_test(tests, a_watcher_pauses_and_steps_back);
    tcase_add_test(tests, a_loss_and_a_surrender_exit_with_1);
    tcase_add_test(tests, an_unfinished_game_is_offered_with_its_side_and_rules);
    tcase_add_test(tests, thinking_shows_and_can_be_interrupted);
    tcase_add_test(tests, an_army_is_placed_with_the_cursor);
    tcase_add_test(tests, a_flipped_board_takes_clicks_and_arrows_as_it_is_drawn);
    tcase_add_test(tests, the_question_before_replacing_a_file_names_it);
    tcase_add_loop_test(tests, a_signal_restores_the_terminal, 0, CASES(SIGNALS));
    tcase_add_test(tests, the_game_survives_a_resize_and_a_suspend);
    tcase_add_loop_test(tests, no_color_beats_the_flag_and_ascii_is_ascii, 0, 2);
    Suite *suite = suite_create("screen");
    suite_add_tcase(suite, tests);
    return suite;
}
