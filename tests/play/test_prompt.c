/* The typed prompt, on pipes. */
#include "src/book/deployment.h"
#include "tests/play/fixture.h"
#include "tests/support/suite.h"

#include <stdio.h>

static const struct {
    const char *side, *lines, *steps;
} UNDOS[] = {
    {"north", "6I6J 3G3F\nundo", "6I6J"},
    {"north", "6I6J 3G3F\nu\nu\nu\nr", "6I6J"},
    {"north", "6I6J 3G3F pass\n6J6K\nundo\nundo\n4G4F", "4G4F"},
    {"north", "6I6J\nsurrender\nundo", "6I6J"},
    {"north", "6I6J\nsurrender\nundo\nundo\nredo", "6I6J"},
    {"both", "6I6J pass 15K15J pass\nundo", "6I6J pass"},
    {"both", "6I6J pass 15K15J pass\nundo\nundo\nredo", "6I6J pass"},
    {"both", "6I6J pass 15K15J pass 3G3F pass\nundo 2", "6I6J pass"},
    {"both", "6I6J pass 15K15J pass 3G3F\nundo 2 turns", "6I6J pass"},
    {"both", "6I6J pass 15K15J pass\nundo 3\nundo 0\nundo x", "6I6J pass 15K15J pass"},
    {"both", "6I6J pass 15K15J pass 3G3F\nundo all\nredo 4\nredo 2", "6I6J pass 15K15J pass"},
    {"both", "6I6J pass 15K15J pass 3G3F\nundo all\nredo all", "6I6J pass 15K15J pass 3G3F"},
    {"north", "6I6J pass\npass\npass\nundo 3\n3G3F", "3G3F"},
    {"both", "1. North moved 6I-6J, 3G-3F.\nSouth passed.\n3. 4G4F,pass",
     "6I6J 3G3F pass pass 4G4F pass"},
    {"north", "6I6J\n3G3F 3F3E\n3G3F pass pass\n3G3F 15K15J", "6I6J"},
};

START_TEST(undo_goes_by_action_then_by_turn_and_a_bad_line_plays_nothing) {
    RUN(UNDOS[_i].lines, 0, "--side", UNDOS[_i].side, "--engine", FAKE);
    ck_assert_str_eq(kept_steps(0), UNDOS[_i].steps);
}

START_TEST(a_printed_history_can_be_typed_back) {
    const char *history = strstr(BOTH(SKIRMISH, "5C4C x5E\npass\n6D6C\nhistory", 0), "1. North: ");
    ck_assert_ptr_nonnull(history);
    SCOPED(char) *lines = span_copy((Span){history, strcspn(history, ">")});
    expect_contains(lines, "x5E {South's infantry on 5E, ");
    BOTH(SKIRMISH, lines, 0);
    ck_assert_str_eq(kept_steps(0), "5C4C x5E pass 6D6C");
    ck_assert_str_eq(kept_steps(1), "5C4C x5E pass 6D6C");
}

START_TEST(the_exit_status_tells_the_result) {
    after(RUN("surrender", 1, "--engine", FAKE), "South wins: North surrendered.");
    after(RUN("surrender", 1, "--setup", "free", "--side", "south"), "North wins: South surr");
    after(BOTH(RACE, "pass\nsurrender", 1), "North wins: South surrendered.");
    after(BOTH(DOOMED, "pass 5B5A", 0), "South wins");
    after(
        RUN("pass", 1, "--load", position_file(DOOMED).text, "--level", "10", "--movetime", "100"),
        "South wins");
    after(RUN("pass", 0, "--turn-limit", "2", "--engine", FAKE), "A draw");
    after(RUN("", 0, "--side", "none", "--turn-limit", "3", "--engine", FAKE), "A draw");
    ck_assert_ptr_null(strstr(RUN("quit\nsurrender", 0, "--engine", FAKE), "wins"));
}

static const struct {
    const char *flag, *value, *message;
} BAD_OPTIONS[] = {
    {"--side", "east", "north, south, both or none"},
    {"--level", "11", "from 0 to 10"},
    {"--seed", "x", "--seed must be a number"},
    {"--setup", "waterloo", "austerlitz"},
    {"--rules", "chess", "--rules: "},
    {"--house-rules", "flying=on", "flying"},
    {"--load", "no-such-file", "no-such-file"},
    {"--load", "Makefile", "Makefile"},
    {"--load", NULL, "--load needs a value"},
    {"--engine", "./no-such-engine", "no such program"},
    {"--engine", FAKE_WITH(" --fault=crash --on=uci"), "exited with status 3"},
    {"--colour-me", NULL, "no such option"},
};

START_TEST(a_bad_option_or_file_exits_with_2) {
    after(RUN("", 2, BAD_OPTIONS[_i].flag, BAD_OPTIONS[_i].value), BAD_OPTIONS[_i].message);
}

static const struct {
    const char *pieces, *lines, *expected;
} SIGHTS[] = {
    {SKIRMISH, "look x5E", "destroyed.\nAttack 16 = K5C:5 + C5D:7 + I6D:4\nDefense 6 = i5E:6\n"},
    {"5A=A 5D=C 5E=[i] 5T=a", "look x5E",
     "FAILS, and ends the turn.\nAttack 4 = C5D:4\nDefense 10 = i5E:6 + fortress:4"},
    {"1A=A 4D=I 5C=i 5T=a 25T=r", "look 4D5E", "Cuts off South's i5C."},
    {"5A=A 25A=I 5C=I 5E=c 5F=c 5T=a", "look 5C5D", "DANGER: South could destroy it"},
    {"5A=A 5C=I 5E=c 5F=c 5T=a", "look 5C5D",
     "falls\nAttack 14 = c5E:7 + c5F:7\nDefense 6 = I5D:6"},
    {RACE, "look 5C5B", "It looks safe next turn."},
    {DOOMED, "", "South threatens to WIN\nArsenal 5A is in danger"},
    {DOOMED, "look pass", "DANGER: South could win, by "},
    {DOOMED, "look 25A25B", "DANGER: South could win, by "},
    {DOOMED " 20A=A", "look pass", "DANGER: South could take the arsenal on 5A, by "},
    {"5A=A 5D=I 25A=I 5E=c 5F=c 5T=a", "", "In danger: North's I5D."},
    {"5A=A 5D=I 25A=I 5E=c 5F=c 5T=a", "threats", "DANGER: South could destroy I5D, by "},
    {RACE, "look pass", "All look safe next turn."},
    {RACE, "flip", "   25 24 23 22 "},
    {RACE, "flip", "\nT  r"},
    {RACE, "5C5D\nnew level south", "You are South"},
    {RACE, "new waterloo", "No new game: nothing is called 'waterloo'"},
    {RACE, "side south", "Turn 2: South (you)"},
    {RACE, "5C", "It can go to 4B 5B 6B 4C 6C 4D 5D 6D."},
    {"5A=A 5D=C 5E=i 5T=a", "x5E",
     "7 to 6: it must retreat}\nTurn 2: South to move\nMoves left: 5 of 5\n5E must retreat first"},
    {"5A=A 5D=C 5E=i 5T=a", "x5E", "@i!"},
    {SKIRMISH, "5C5B", " K' "},
    {SKIRMISH, "5C5B", " i$ "},
    {RACE, "5C5B pass", "\nB  .  -  .  +  I* +  .  - "},
    {RACE, "5C6D", "'I? "},

    {"5A=A 5C=C 5E=i 5T=a", "look 5C5D", "Then an attack on i5E is 7 to 6: it retreats."},
    {RACE, "hint", "Hint: "},
    {RACE, "moves", "5C4B 5C5B"},
    {RACE, "pass\nhistory", "1. North: pass\n"},
    {RACE, "help", "surrender"},
    {RACE, "rules", "THE AIM"},
    {RACE, "# two turns\rpass\rpass", "bare carriage return"},
    {RACE, "fly", "No command is called \"fly\""},
    {RACE, "C5D5", "write the column"},
    {RACE, "5C5Z", "off the board"},
    {RACE, "save /no/such/folder/game", "Not saved: "},
    {RACE, "load Makefile\n5C5D", "Moves left: 4 of 5"},
};

START_TEST(frames_captions_and_refusals_say_what_is_so) {
    ScratchPath position = position_file(SIGHTS[_i].pieces);
    after(RUN(SIGHTS[_i].lines, 0, "--side", "both", "--movetime", "20", "--load", position.text),
          SIGHTS[_i].expected);
}

static const char *const FAULTS[] = {"die", "illegal", "garbage", "none", "two-turns", "error"};

START_TEST(an_engine_that_fails_is_started_again) {
    char engine[200];
    snprintf(engine, sizeof engine, FAKE_WITH(" --fault=%s --at=2"), FAULTS[_i]);
    const char *output = RUN("pass\npass", 0, "--engine", engine);
    after(after(output, "Starting the engine again"), "Turn 5: North (you)");
    ck_assert_ptr_null(strchr(output, '\033'));
}

START_TEST(other_engines_play_too_and_a_hopeless_one_loses_nothing) {
    after(RUN("look 6I6J\npass", 0, "--engine", FAKE_WITH(" --plain")), "Turn 3: North (you)");
    after(RUN("", 2, "--engine", FAKE_WITH(" --plain"), "--rules", "debord"),
          "no option for these rules");
    after(RUN("6I6J pass", 2, "--engine", FAKE_WITH(" --fault=crash")), "Gave up after 3 tries");
    ck_assert_str_eq(kept_steps(0), "6I6J pass");
}

START_TEST(stop_interrupts_the_engine) {
    after(RUN("pass\nstop", 0, "--level", "10", "--movetime", "3600000"), "Turn 3: North (you)");
}

START_TEST(the_other_army_is_hidden_until_ours_stands) {
    const char *output =
        RUN("place I 5K\nplace K 10C\nplace K 1A 2A\nplace swift relay 1A\nstart\nauto\nstart", 0,
            "--setup", "free", "--engine", FAKE);
    after(after(after(output, "5K is outside"), "10C is a mountain"), "only 1 cannon");
    after(after(output, "\nA  X"), "still to be placed");
    const char *start = after(after(output, "> auto"), "> start");
    ck_assert(after(output, " i ") > start);
    after(start, "Units: North 17, South 17");
}

START_TEST(every_deployment_starts_and_is_in_the_help) {
    after(RUN("", 0, "--setup", deployment_name(_i)), "Units: North 17, South 17");
    after(RUN("", 0, "--help"), deployment_name(_i));
}

START_TEST(frames_have_colour_only_if_asked_and_allowed) {
    ck_assert_ptr_null(strchr(RUN("", 0, "--engine", FAKE), '\033'));
    setenv("NO_COLOR", _i ? "1" : "", true);
    ck_assert_int_eq(strchr(RUN("", 0, "--color", "always"), '\033') == NULL, _i);
}

START_TEST(the_printed_history_can_be_typed_back) {
    static const char pieces[] =
        "10A=A 10B=I 10C=K 10D=C 11D=I 12C=I 13C=I 10E=i 10T=a 25T=r 20T=i";
    const char *history =
        after(BOTH(pieces, "10B11B 12C12B 13C13B 11D11E 10C11C x10E 20T20S pass pass\nhistory", 0),
              "> history\n");
    char *turns = span_copy((Span){history, strcspn(history, ">")});
    char *steps = strdup(kept_steps(0));
    ck_assert_uint_gt(strcspn(turns, "\n"), 80);
    ck_assert_ptr_null(strstr(BOTH(pieces, turns, 0), "Nothing was played"));
    ck_assert_str_eq(kept_steps(0), steps);
    free(turns);
    free(steps);
}

START_TEST(lines_of_a_game_file_can_be_pasted) {
    const char *output = BOTH(RACE, "// mine\n1. 5C5D!,pass {+M2/3 0.010s} 2. pass $4 *", 0);
    ck_assert_ptr_null(strstr(output, "No command"));
    ck_assert_str_eq(kept_steps(0), "5C5D pass pass");
}

START_TEST(north_is_blue_and_south_red) {
    const char *output = RUN("", 0, "--color", "always");
    expect_contains(output, "\033[1;34mI");
    expect_contains(output, "\033[1;31mi");
}

START_TEST(the_engine_hears_the_turn_limit_and_deploys) {
    ScratchPath heard = scratch_path("heard");
    Text command = {0};
    text_printf(&command, "sh -c 'tee \"%s\" | %s/marengo'", heard.text, BUILD_FOLDER);
    after(RUN("auto\nstart", 0, "--turn-limit", "4", "--setup", "free", "--engine", command.bytes),
          "Units: North 17, South 17");
    const char *commands = file_text("heard");
    after(after(after(commands, "setoption name TurnLimit value 4\n"), "\ndeploy north"),
          "\ndeploy south");
    text_destroy(&command);
}

START_TEST(a_full_or_closed_stream_is_a_failure) {
    static const char *const lines[] = {"\"$0\" --help >/dev/full", "\"$0\" >/dev/full",
                                        "\"$0\" >&-", "\"$0\" <&-"};
    after(converse(PROCESS_START("sh", "-c", lines[_i], PLAY), "", 2), "marengo-play: ");
}

Suite *test_suite(void) {
    TCase *tests = play_test_case("prompt");

    tcase_add_loop_test(tests, undo_goes_by_action_then_by_turn_and_a_bad_line_plays_nothing, 0,
                        CASES(UNDOS));
    tcase_add_test(tests, a_printed_history_can_be_typed_back);
    tcase_add_test(tests, the_exit_status_tells_the_result);
    tcase_add_loop_test(tests, a_bad_option_or_file_exits_with_2, 0, CASES(BAD_OPTIONS));
    tcase_add_loop_test(tests, frames_captions_and_refusals_say_what_is_so, 0, CASES(SIGHTS));
    tcase_add_loop_test(tests, an_engine_that_fails_is_started_again, 0, CASES(FAULTS));
    tcase_add_test(tests, other_engines_play_too_and_a_hopeless_one_loses_nothing);
    tcase_add_test(tests, stop_interrupts_the_engine);

    tcase_add_test(tests, the_other_army_is_hidden_until_ours_stands);
    tcase_add_loop_test(tests, every_deployment_starts_and_is_in_the_help, 0, deployment_count());
    tcase_add_loop_test(tests, frames_have_colour_only_if_asked_and_allowed, 0, 2);
    tcase_add_test(tests, the_printed_history_can_be_typed_back);
    tcase_add_test(tests, lines_of_a_game_file_can_be_pasted);
    tcase_add_test(tests, north_is_blue_and_south_red);
    tcase_add_test(tests, the_engine_hears_the_turn_limit_and_deploys);
    tcase_add_loop_test(tests, a_full_or_closed_stream_is_a_failure, 0, 4);
    Suite *suite = suite_create("prompt");
    suite_add_tcase(suite, tests);
    return suite;
}
