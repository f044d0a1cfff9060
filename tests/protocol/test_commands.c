/* Conversations over pipes in which no search runs. */
#include "protocol/reader.h"
#include "src/book/deployment.h"
#include "src/notation/kfen_board.h"
#include "src/platform/file.h"
#include "src/platform/file_writer.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"
#include "tests/support/expect.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STATUS(side, phase, number) "status turn=" side " phase=" phase " turn_number=" number "\n"

static const struct {
    const char *commands, *replies;
} TRANSCRIPTS[] = {
    {"\xef\xbb\xbf  STATUS\t\r\n\r\n\nvictory\nretreats\nphase\noffline\nnetwork",
     STATUS("NORTH", "movement", "1") "victory false ongoing\nretreats none\nphase movement\n"
                                      "offline none\nnetwork north_online=17 north_offline=0 "
                                      "south_online=17 south_offline=0\n"},
    {"position kfen " SKIRMISH "\nnetwork\noffline\ncombat 3b\ncombat 24T\ncombat 1T",
     "network north_online=3 north_offline=1 south_online=1 south_offline=1\noffline 3B,8C\n"
     "combat target=3B attack=16 defense=0 outcome=capture attackers=2A:4,3A:5,2B:7 "
     "defenders=none terrain=0\n"
     "combat target=24T attack=0 defense=10 outcome=fail attackers=none defenders=24T:6 terrain=4\n"
     "error Invalid value: 1T (no unit stands there)\n"},
    {"position kfen " RETREAT_OWED "\nretreats\nphase battle\nplay 24T24S\nretreats",
     "retreats 24T\nerror Cannot enter the battle phase (a retreat must be made first)\n"
     "retreats none\n"},
    {"phase movement\nphase battle\nphase battle\nlegalmoves\nphase movement\nundo\nphase\nundo",
     "phase movement\nphase battle\nphase battle\nlegalmoves pass\n"
     "error Cannot go back to the movement phase (undo does that)\nphase movement\n"
     "error Cannot undo 1 step (0 to undo)\n"},
    {"play pass,pass pass\nundo 3\nredo 2\nstatus\nredo 2\nplay 6I6J\nredo",
     STATUS("NORTH", "movement", "3") "error Cannot redo 2 steps (1 to redo)\n"
                                      "error Cannot redo 1 step (0 to redo)\n"},
    {"play pass pass 6I6K\nstatus", "error Invalid move: 6I6K (action 3: infantry moves one "
                                    "square)\n" STATUS("NORTH", "movement", "1")},
    {"position kfen " SKIRMISH
     "\nhistory\nplay 2A1B\nphase battle\nplay 24T24S\nsurrender\nhistory",
     "history " SKIRMISH "/N/M/[]/1/[]\nphase battle\n"
     "history " SKIRMISH "/N/M/[]/1/[] moves 2A1B pass 24T24S\n"},
    {"surrender south\nvictory\nlegalmoves\nquery result\nsurrender\ncaptures\neval\nundo\n"
     "surrender\nquery result",
     "victory true winner=NORTH condition=surrender\nlegalmoves none\nresponse p1win\n"
     "error Cannot surrender (the game is over)\nok\nerror Cannot evaluate (the game is over)\n"
     "response p2win\n"},
    {"query p1turn\nquery gameover\nquery result\nsetoption name TurnLimit value 1\nplay pass\n"
     "query p1turn\nquery gameover\nquery result\nvictory\nlegalmoves\nuginewgame\nquery p1turn",
     "response true\nresponse false\nresponse none\nresponse false\nresponse true\n"
     "response draw\nvictory true condition=turn_limit\nlegalmoves none\nresponse true\n"},
    {"setoption name TurnLimit value 1\nplay pass\nperft 1\nucinewgame\nperft 0\ngo perft 0\n"
     "phase battle\ngo perft 1",
     "1: 109\nok\nok\n\nNodes searched: 1\n\nphase battle\npass: 1\n\nNodes searched: 1\n\n"},
    {"play pass\nsetoption name HouseRules value networks=off\nstatus\nplay pass\n"
     "setoption name Rules value debord\nstatus\nlines north",
     STATUS("NORTH", "movement", "1") STATUS("NORTH", "movement", "1") "lines none\n"},
    {"draw\nvictory\nlast\ndraw\npreview pass\nundo\nvictory\nredo\nquery result",
     "victory true condition=agreement\nlast none\nerror Cannot draw (the game is over)\n"
     "error Invalid move: pass (action 1: the game is over)\nvictory false ongoing\n"
     "response draw\n"},
    {"position kfen " SKIRMISH "\nplay pass\nundo\npreview X3b\npreview 2A2D\npreview 2A1B,pass\n"
     "preview\nredo\nundo\nplay x3B\nlast",
     "preview action=x3B side=NORTH outcome=capture removed=3B went_offline=none came_online=none\n"
     "error Invalid move: 2A2D (action 1: infantry moves one square)\n"
     "error Invalid move: 2A1B,pass (preview takes one action)\n"
     "error Invalid value: <empty> (preview takes one action)\n"
     "last action=x3B side=NORTH outcome=capture removed=3B went_offline=none came_online=none\n"},
    {"play 6I6J\npreview 15K15J\nstatus",
     "preview action=15K15J side=SOUTH outcome=move removed=none went_offline=none "
     "came_online=none\n" STATUS("NORTH", "movement", "1")},
    {"setups\nposition setup Austerlitz moves pass\nposition setup waterloo\nstatus",
     "setups pykrieg book-1987 pump-house rio-de-janeiro marengo austerlitz\n"
     "error Invalid value: waterloo (setup takes a name that setups lists)\n" STATUS(
         "SOUTH", "movement", "2")},
    {"stop\nponderhit\ndebug on\nphase\ndebug off\nphase",
     "debug: running phase\nphase movement\nphase movement\n"},
    /* A `position` that looks like an extension of the last. */
    {"position startpos moves pass\nposition startpos moves pass pass 6I6K\nstatus",
     "error Invalid move: 6I6K (action 3: infantry moves one square)\n" STATUS("SOUTH", "movement",
                                                                               "2")},
    {"position startpos moves pass\nundo\nposition startpos moves pass pass\nstatus",
     STATUS("NORTH", "movement", "3")},
    {"position startpos moves pass pass\nsetoption name TurnLimit value 1\n"
     "position startpos moves pass pass",
     "error Invalid move: pass (action 2: the game is over)\n"},
    {"position startpos moves pass\nposition kfen " RAID " moves pass pass 2B4D\nvictory",
     "victory true winner=NORTH condition=arsenal_destruction\n"},
};

START_TEST(a_transcript_replays) {
    ck_assert_str_eq(engine_ask("%s", TRANSCRIPTS[_i].commands), TRANSCRIPTS[_i].replies);
}

START_TEST(an_extension_cannot_start_inside_a_token) {
    ASSERT_STARTS(engine_ask("position startpos moves pass\nposition startpos moves passpass"),
                  "error Invalid move: passpass");
}

START_TEST(the_greeting_sets_the_default_answer) {
    const char *greeting = engine_ask("uci");
    ASSERT_STARTS(greeting, "id name Marengo ");
    ck_assert_int_eq(count_lines(greeting, "id author "), 1);
    ck_assert_int_eq(count_lines(greeting, "option name "), 16);
    ck_assert(strstr(greeting, "\noption name Hash type spin default 64 min 1 max 65536\n"));
    ck_assert(strstr(greeting, " BestMove type combo default action var action var turn\n"));
    ck_assert(strstr(greeting, "\nuciok\n"));
    greeting = engine_ask("ugi");
    ck_assert(strstr(greeting, " BestMove type combo default turn var action var turn\n"));
    ck_assert(strstr(greeting, "\nugiok\n"));
}

START_TEST(rules_show_the_switches_in_force) {
    const char *rules = engine_ask("setoption name HouseRules value relays-support=on\nrules");
    ck_assert_int_eq(count_lines(rules, "rule "), 16);
    ck_assert_int_eq(count_lines(rules, "unit "), 6);
    ck_assert(strstr(rules, "rule relays-support=on\n"));
    ck_assert(strstr(rules, "unit type=relay letter=R attack=0 defense=1 speed=1 range=2\n"));
    rules = engine_ask("setoption name HouseRules value <empty>\nrules");
    ck_assert(strstr(rules, "unit type=relay letter=R attack=0 defense=1 speed=1 range=0\n"));
}

START_TEST(lines_are_listed_row_by_row) {
    ASSERT_STARTS(engine_ask("position kfen " SKIRMISH "\nlines south"),
                  "lines 25A,25B,25C,9D,25D,");
}

START_TEST(a_listed_capture_can_be_played) {
    char turn[64];
    const char *captures = engine_ask("position kfen " SKIRMISH "\ncaptures");
    ck_assert_int_eq(sscanf(captures, "capture 3B %63s", turn), 1);
    ck_assert_str_eq(strchr(captures, '\n'), "\nok\n");
    ASSERT_STARTS(engine_ask("play %s\ncombat 3B", turn), "error Invalid value: 3B (no unit");
}

START_TEST(people_get_a_board_an_evaluation_and_help) {
    ck_assert(strstr(engine_ask("position kfen " SKIRMISH "\nd"), "\nA {N} I  K  . "));
    ck_assert(strstr(engine_ask("eval"), "\nEvaluation: +"));
    ck_assert(strstr(engine_ask("help"), "\n  combat SQUARE "));
}

START_TEST(a_bad_line_gets_one_clean_error) {
    process_send(engine(), "play%*s", MAX_LINE_LENGTH, "pass");
    ck_assert_str_eq(engine_ask("status"),
                     "error Line too long: the limit is 4 MiB\n" STATUS("NORTH", "movement", "1"));
    const char *error = engine_ask("\x1b[2J%05000d", 0);
    ASSERT_STARTS(error, "error Unknown command: ");
    ck_assert(strlen(error) < 120 && !strchr(error, '\x1b'));
}

static bool file_holds(const char *path, const char *wanted) {
    Text text = {0};
    Error error;
    ck_assert(file_read_text(path, MEBIBYTE, &text, &error));
    bool holds = strstr(text_string(&text), wanted);
    text_destroy(&text);
    return holds;
}

START_TEST(a_save_keeps_what_the_file_says_or_is_refused) {
    char path[64];
    snprintf(path, sizeof path, "/tmp/marengo-%d.pgn", (int)getpid());
    ck_assert(
        file_write_atomic(path, span_of("6I6J,pass $1 {Bold.} (4H4J,pass) pass *"), &(Error){{0}}));
    ck_assert_str_eq(engine_ask("position kfen %s\nplay 4H4J pass\nsave %s", path, path), "");
    ck_assert(file_holds(path, "$1 {Bold.} (1. 4H4J,pass) 2. pass 3. 4H4J,pass *"));
    expect_contains(engine_ask("undo 5\nsave %s", path), "holds glyphs, which would be lost");
    ck_assert(file_holds(path, "Bold."));
    ck_assert_str_eq(engine_ask("overwrite %s", path), "");
    ck_assert(!file_holds(path, "Bold."));
    unlink(path);
}

START_TEST(a_draw_by_the_turn_limit_comes_back_as_one) {
    char path[64];
    snprintf(path, sizeof path, "/tmp/marengo-%d.%s", (int)getpid(), _i % 2 ? "pgn" : "kfen");
    ck_assert_str_eq(engine_ask("setoption name TurnLimit value 2\nplay pass pass\nsave %s\n"
                                "setoption name TurnLimit value %d\nposition kfen %s\nvictory",
                                path, _i / 2 * 50, path),
                     "victory true condition=turn_limit\n");
    unlink(path);
}

START_TEST(a_saved_game_comes_back_with_its_names) {
    char path[] = "/tmp/marengo game XXXXXX";
    close(mkstemp(path));
    ck_assert_str_eq(engine_ask("meta north Blue  army\nposition startpos moves pass 15K14K\n"
                                "save \"%s\"\nucinewgame\nposition kfen %s moves pass\nsave %s\n"
                                "status",
                                path, path, path),
                     STATUS("NORTH", "movement", "3"));
    ck_assert(file_holds(path, "Blue  army"));
    ck_assert_str_eq(engine_ask("position startpos\nsave %s", path), "");
    ck_assert(!file_holds(path, "Blue"));
    ASSERT_STARTS(engine_ask("save %s/below", path), "error Cannot save: ");
    ck_assert(file_write_atomic(path, span_of("pass 1-0\npass 0-1\n"), &(Error){{0}}));
    ASSERT_STARTS(engine_ask("save %s", path), "error Cannot save: ");
    ck_assert(file_holds(path, "0-1"));
    unlink(path);
    ASSERT_STARTS(engine_ask("position kfen %s", path), "error ");
}

START_TEST(a_named_setup_is_its_deployment) {
    for (int index = 0; index < deployment_count(); index++) {
        Setup setup;
        Text expected = {0};
        deployment_setup(index, &setup);
        text_append(&expected, "kfen ");
        kfen_board_write(&expected, &setup);
        text_append(&expected, "/N/M/[]/1/[]\n");
        ck_assert_str_eq(engine_ask("position setup %s\nkfen", deployment_name(index)),
                         text_string(&expected));
        text_destroy(&expected);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol commands");
    TCase *tests = engine_case(suite, "commands");
    tcase_add_loop_test(tests, a_transcript_replays, 0, COUNT(TRANSCRIPTS));
    tcase_add_test(tests, an_extension_cannot_start_inside_a_token);
    tcase_add_test(tests, the_greeting_sets_the_default_answer);
    tcase_add_test(tests, rules_show_the_switches_in_force);
    tcase_add_test(tests, a_named_setup_is_its_deployment);
    tcase_add_test(tests, lines_are_listed_row_by_row);
    tcase_add_test(tests, a_listed_capture_can_be_played);
    tcase_add_test(tests, people_get_a_board_an_evaluation_and_help);
    tcase_add_test(tests, a_bad_line_gets_one_clean_error);
    tcase_add_test(tests, a_saved_game_comes_back_with_its_names);
    tcase_add_test(tests, a_save_keeps_what_the_file_says_or_is_refused);
    tcase_add_loop_test(tests, a_draw_by_the_turn_limit_comes_back_as_one, 0, 4);
    return suite;
}
