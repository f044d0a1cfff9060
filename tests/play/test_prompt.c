/* The typed prompt, on pipes. */
#include "src/book/deployment.h"
#include "tests/play/fixture.h"
#include "tests/support/suite.h"

#include <stdio.h>

/* Types the lines and ends the input. What it printed lasts until the next call. */
static const char *converse(Process *process, const char *lines, int status) {
    static Text output;
    if (*lines)
        process_send(process, "%s", lines);
    int found = process_finish(process);
    ck_assert_msg(found == status, "status %d: %s", found, process_errors(process));
    text_clear(&output);
    text_printf(&output, "%s%s", process_output(process), process_errors(process));
    process_destroy(process);
    return text_string(&output);
}

#define RUN(lines, status, ...) converse(PROCESS_START(PLAY, "--ascii", __VA_ARGS__), lines, status)
#define BOTH(pieces, lines, status)                                                                \
    RUN(lines, status, "--side", "both", "--load", position_file(pieces).text)

static const char *after(const char *text, const char *part) {
    const char *found = strstr(text, part);
    ck_assert_msg(found, "\"%.900s\" lacks \"%s\"", text, part);
    return found + strlen(part);
}

START_TEST(a_game_is_saved_loaded_and_won) {
    Text lines = {0};
    text_printf(&lines, "5c 5d\r\npass\nsave \"%s\"", scratch_path("saved.kfen").text);
    RUN(lines.bytes, 0, "--load", position_file(RACE).text, "--engine", FAKE);
    text_clear(&lines);
    text_printf(&lines, "load %s\nundo\nredo\nmove 5D to 5E", scratch_path("saved.kfen").text);
    const char *output = RUN(lines.bytes, 0, "--engine", FAKE);
    output = after(after(output, "> undo"), "Turn 1: North (you)");
    after(after(output, "Turn 3: North (you)"), "North wins: South has no arsenal left.");
    after(RUN("", 0, "--load", scratch_path("saved.kfen").text), "Turn 3: North (you)");
    text_destroy(&lines);
}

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
    {"north", "6I6J\n3G3F 3F3E\n3G3F pass pass\n3G3F 15K15J", "6I6J"},
};

START_TEST(undo_goes_by_action_then_by_turn_and_a_bad_line_plays_nothing) {
    RUN(UNDOS[_i].lines, 0, "--side", UNDOS[_i].side, "--engine", FAKE);
    ck_assert_str_eq(saved_steps("marengo/autosave.kfen"), UNDOS[_i].steps);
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
    {"5A=A 5C=I 5E=c 5F=c 5T=a", "look 5C5D", "DANGER: South could destroy it"},
    {"5A=A 5C=I 5E=c 5F=c 5T=a", "look 5C5D",
     "falls\nAttack 14 = c5E:7 + c5F:7\nDefense 6 = I5D:6"},
    {RACE, "look 5C5B", "It looks safe next turn."},
    {RACE, "5C", "It can go to 4B 5B 6B 4C 6C 4D 5D 6D."},
    {"5A=A 5D=C 5E=i 5T=a", "x5E",
     "7 to 6: it must retreat.\nTurn 2: South to move\nMoves left: 5 of 5\n5E must retreat first"},
    {"5A=A 5D=C 5E=i 5T=a", "x5E", "@i!"},
    {SKIRMISH, "5C5B", " K' "},
    {SKIRMISH, "5C5B", " i$ "},
    {RACE, "5C5B pass", "\nB  .  -  .  +  I* +  .  - "},
    {RACE, "5C6D", "'I? "},

    {"5A=A 5C=C 5E=i 5T=a", "look 5C5D", "Then an attack on i5E is 7 to 6: it retreats."},
    {RACE, "hint", "Hint: "},
    {RACE, "moves", "5C4B 5C5B"},
    {RACE, "pass\nhistory", "1. North passed."},
    {RACE, "help", "surrender"},
    {RACE, "rules", "THE AIM"},
    {RACE, "fly", "No command is called \"fly\""},
    {RACE, "C5D5", "its column, then its row"},
    {RACE, "5C5Z", "No square is called 5Z"},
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
    ck_assert_str_eq(saved_steps("marengo/autosave.kfen"), "6I6J pass");
}

START_TEST(stop_interrupts_the_engine) {
    after(RUN("pass\nstop", 0, "--level", "10", "--movetime", "3600000"), "Turn 3: North (you)");
}

START_TEST(a_new_game_asks_nothing_and_keeps_the_last_one) {
    RUN("6I6J", 0, "--engine", FAKE);
    ck_assert_ptr_null(strstr(RUN("3G3F", 0, "--engine", FAKE), "Resume"));
    ck_assert_str_eq(saved_steps("marengo/previous.kfen"), "6I6J");
    RUN("resume\n4G4F", 0, "--engine", FAKE);
    ck_assert_str_eq(saved_steps("marengo/autosave.kfen"), "3G3F 4G4F");
}

START_TEST(an_autosave_that_fails_leaves_the_last_game_in_place) {
    RUN("6I6J", 0, "--engine", FAKE);
    Process *process =
        PROCESS_START("sh", "-c", "ulimit -f 1; echo 3G3F | \"$0\" --side both", PLAY);
    ck_assert_int_eq(process_finish(process), 0);
    expect_contains(process_errors(process), "File too large");
    ck_assert_str_eq(saved_steps("marengo/autosave.kfen"), "6I6J");
    process_destroy(process);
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

Suite *test_suite(void) {
    TCase *tests = play_test_case("prompt");
    tcase_add_test(tests, a_game_is_saved_loaded_and_won);
    tcase_add_loop_test(tests, undo_goes_by_action_then_by_turn_and_a_bad_line_plays_nothing, 0,
                        CASES(UNDOS));
    tcase_add_test(tests, the_exit_status_tells_the_result);
    tcase_add_loop_test(tests, a_bad_option_or_file_exits_with_2, 0, CASES(BAD_OPTIONS));
    tcase_add_loop_test(tests, frames_captions_and_refusals_say_what_is_so, 0, CASES(SIGHTS));
    tcase_add_loop_test(tests, an_engine_that_fails_is_started_again, 0, CASES(FAULTS));
    tcase_add_test(tests, other_engines_play_too_and_a_hopeless_one_loses_nothing);
    tcase_add_test(tests, stop_interrupts_the_engine);
    tcase_add_test(tests, a_new_game_asks_nothing_and_keeps_the_last_one);
    tcase_add_test(tests, an_autosave_that_fails_leaves_the_last_game_in_place);
    tcase_add_test(tests, the_other_army_is_hidden_until_ours_stands);
    tcase_add_loop_test(tests, every_deployment_starts_and_is_in_the_help, 0, deployment_count());
    tcase_add_loop_test(tests, frames_have_colour_only_if_asked_and_allowed, 0, 2);
    Suite *suite = suite_create("prompt");
    suite_add_tcase(suite, tests);
    return suite;
}
