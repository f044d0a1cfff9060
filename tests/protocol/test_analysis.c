/* The queries and search controls that a board needs. Nothing here depends on the net's taste. */
#include "search/eval/net.h"
#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/notation/typed.h"
#include "src/record/io/reader.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

#define UNIT(square, side, type, online, moved)                                                    \
    "unit square=" square " side=" side " type=" type " online=" online " moved=" moved "\n"
#define LAST(action, side, outcome, removed, went, came)                                           \
    "last action=" action " side=" side " outcome=" outcome " removed=" removed                    \
    " went_offline=" went " came_online=" came "\n"

/* clang-format off */
static const char *const TRANSCRIPTS[][2] = {
    {"position kfen " SKIRMISH " moves 3A4A\nunits",
     UNIT("2A", "NORTH", "infantry", "true", "false")
     UNIT("4A", "NORTH", "cannon", "true", "true")
     UNIT("2B", "NORTH", "cavalry", "true", "false")
     UNIT("3B", "SOUTH", "infantry", "false", "false")
     UNIT("8C", "NORTH", "infantry", "false", "false")
     UNIT("24T", "SOUTH", "infantry", "true", "false") "ok\n"},
    {"position kfen " SKIRMISH "\nlegalmoves 3b\nlegalmoves 8C\nlegalmoves 24T\nlegalmoves 9J\n"
     "surrender\nlegalmoves 3B",
     "legalmoves x3B\nlegalmoves none\nlegalmoves none\nlegalmoves none\nlegalmoves none\n"},
    {"position kfen " SKIRMISH "\nlast\nplay x3B\nlast\nplay 24T24S\nlast\nphase battle\nlast\n"
     "play pass\nlast\nundo 3\nlast",
     "last none\n"
     LAST("x3B", "NORTH", "capture", "3B", "none", "none")
     LAST("24T24S", "SOUTH", "move", "none", "none", "none")
     "phase battle\nlast none\n"
     LAST("pass", "SOUTH", "pass", "none", "none", "none")
     LAST("x3B", "NORTH", "capture", "3B", "none", "none")},
    {"position startpos moves 6I6J\nlast\nplay 6H5G\nundo\nlast",
     LAST("6I6J", "NORTH", "move", "none", "6J", "none")
     LAST("6I6J", "NORTH", "move", "none", "6J", "none")},
    {"position kfen " RAID " moves 2B4D\nlast\nthreats",
     LAST("2B4D", "NORTH", "arsenal", "none", "25D", "none") "ok\n"},
    {"threats\nposition kfen " RAID "/S/M/[]/2/[]\nthreats\nsetoption name TurnLimit value 2\nthreats",
     "ok\nthreat arsenal 4D 2B4D\nthreat win 2B4D\nok\nok\n"},
    {"go searchmoves 6I6J 1A25T\ngo searchmoves 6I6J,6J6K\ngo searchmoves pass,pass\n"
     "go searchmoves ,\ngo searchmoves depth 1\ngo searchmoves pass searchmoves 6I6J\nsurrender\n"
     "go searchmoves pass",
     "error Invalid move: 1A25T (action 1: there is no unit to move)\n"
     "error Invalid move: 6J6K (action 2: that unit has already moved this turn)\n"
     "error Invalid move: pass (action 2: the turn has ended)\n"
     "error Invalid move: , (it names no action)\n"
     "error Invalid value: <empty> (searchmoves takes one or more tokens)\n"
     "error Invalid value: searchmoves (go takes one list of them)\n"
     "error Invalid move: pass (action 1: the game is over)\n"},
    {"deploy\ndeploy north depth 3\nlegalmoves 26A",
     "error Invalid value: <empty> (deploy takes north or south)\n"
     "error Invalid value: depth (deploy's limits are nodes and movetime)\n"
     "error Invalid value: 26A (off the board: columns go from 1 to 25, rows from A to T)\n"},
};
/* clang-format on */

START_TEST(a_transcript_replays) {
    ck_assert_str_eq(engine_ask("%s", TRANSCRIPTS[_i][0]), TRANSCRIPTS[_i][1]);
}

START_TEST(a_threatened_capture_can_be_played) {
    char turn[64];
    const char *threats = engine_ask("position kfen " SKIRMISH "/S/M/[]/2/[]\nthreats");
    ck_assert_int_eq(sscanf(threats, "threat capture 3B %63s", turn), 1);
    ck_assert_str_eq(strchr(threats, '\n'), "\nok\n");
    expect_contains(engine_ask("play pass %s\nlast", turn), " removed=3B ");
}

/* All that a search prints. The caller destroys it. */
static Text search(const char *commands) {
    Text lines = {0};
    process_send(engine(), "%s", commands);
    for (const char *line = ""; !starts_with(line, "bestmove ");) {
        line = process_read_line(engine());
        ck_assert_msg(line && !starts_with(line, "error"), "%s", line ? line : "no reply");
        text_printf(&lines, "%s\n", line);
    }
    return lines;
}

static int count_matches(Pattern *pattern, const Text *text) {
    int count = 0;
    Match match;
    for (Span rest = text_span(text); pattern_take(pattern, &rest, &match);)
        count++;
    return count;
}

START_TEST(every_line_begins_with_a_search_move) {
    static Pattern allowed = {.source = "(?: pv|bestmove) (?:6I6J[ ,]4H4J[ ,]|3D2C[ ,]|pass)"};
    engine_ask("setoption name BestMove value turn\nsetoption name Threads value %d\n"
               "setoption name MultiPV value %d",
               1 + _i, 1 + 3 * _i);
    Text lines = search("go searchmoves 6i6j,4H4J 3D2C pass nodes 1000");
    ck_assert_int_eq(count_matches(&allowed, &lines), count_lines(lines.bytes, ""));
    text_destroy(&lines);
}

START_TEST(search_moves_hold_against_a_win_and_for_one_search) {
    Text lines = search("position kfen " RAID "\ngo depth 3 searchmoves pass");
    expect_contains(lines.bytes, "\nbestmove pass\n");
    text_destroy(&lines);
    lines = search("go mate 1");
    expect_contains(lines.bytes, " score mate 1 ");
    expect_contains(lines.bytes, "\nbestmove 2B4D\n");
    text_destroy(&lines);
}

START_TEST(chances_follow_each_score_when_asked_for) {
    Text lines = search("go depth 2");
    ck_assert(!strstr(lines.bytes, " wdl "));
    text_destroy(&lines);
    lines = search(_i ? "setoption name UCI_ShowWDL value true\nposition kfen " RAID "\ngo depth 2"
                      : "setoption name UCI_ShowWDL value true\ngo depth 2");
    static Pattern chances = {.source = " score \\w+ -?\\d+ wdl (\\d+) (\\d+) (\\d+) hashfull "};
    int count = 0;
    Match match;
    for (Span rest = text_span(&lines); pattern_take(&chances, &rest, &match); count++) {
        long wins = strtol(match.groups[1].start, NULL, 10);
        ck_assert_int_eq(wins + strtol(match.groups[2].start, NULL, 10) +
                             strtol(match.groups[3].start, NULL, 10),
                         1000);
        ck_assert(!_i || wins == 1000);
    }
    ck_assert_int_gt(count, 0);
    ck_assert_int_eq(count, count_lines(lines.bytes, "info "));
    text_destroy(&lines);
}

static uint64_t key_after_first_turn(const Position *start, Span line) {
    Position position = *start;
    Actions actions = {0};
    Error error;
    ck_assert(typed_read_actions(line, start, &actions, &error));
    for (size_t index = 0; index < actions.count && position.turn.side == start->turn.side; index++)
        ck_assert(!position_try(&position, actions.items[index]));
    actions_destroy(&actions);
    return position_key(&position);
}

static void check_ranking(const Position *position) {
    enum { LINES = 5, MATE = 1000000 };
    static Pattern form = {.source =
                               "info depth 4 .* score (cp|mate) (\\S+) .* multipv (.) pv (.*)"};
    Text commands = {0};
    text_append(&commands, "ucinewgame\nposition kfen ");
    kfen_write(&commands, position);
    text_append(&commands, "\ngo depth 4");
    Text lines = search(commands.bytes);
    uint64_t keys[LINES];
    long last = MATE;
    Span rest = text_span(&lines);
    for (int rank = 0; rank < LINES; rank++) {
        Match match;
        ck_assert_msg(pattern_take(&form, &rest, &match), "%s", lines.bytes);
        ck_assert_int_eq(match.groups[3].start[0], '1' + rank);
        long score = strtol(match.groups[2].start, NULL, 10);
        if (span_is(match.groups[1], "mate"))
            score = (score > 0 ? MATE : -MATE) - score;
        ck_assert_int_le(score, last);
        last = score;
        keys[rank] = key_after_first_turn(position, match.groups[4]);
        for (int other = 0; other < rank; other++)
            ck_assert_msg(keys[other] != keys[rank], "%s", lines.bytes);
    }
    text_destroy(&lines);
    text_destroy(&commands);
}

START_TEST(lines_are_sorted_and_different) {
    engine_ask("setoption name MultiPV value 5\nsetoption name Hash value 1\n"
               "setoption name Threads value %d",
               _i);
    Error error;
    RecordReader *reader = record_reader_open("data/captures.txt", (ReadOptions){0}, &error);
    for (int count = 0; count < (SANITIZED ? 1 : 4); count++) {
        GameRecord record = {0};
        ck_assert_int_eq(record_reader_next(reader, &record, &error), READ_GAME);
        check_ranking(record_first_position(&record));
        record_destroy(&record);
    }
    record_reader_close(reader);
}

/* The caller frees the reply. */
static char *deploy(const char *commands, Side side) {
    const char *reply =
        engine_ask("%s\ndeploy %s nodes 100", commands, side == NORTH ? "north" : "South");
    ASSERT_STARTS(reply, "deploy ");
    Rules rules = rules_of_preset(PRESET_STANDARD);
    Setup map;
    Setup army;
    Error error;
    deployment_setup(deployment_of_startpos(PRESET_STANDARD), &map);
    ck_assert_msg(
        kfen_read_rows(span_trim(span_of(reply + strlen("deploy "))), rules, &army, &error) &&
            deployment_check(&map, &army, side, rules, &error),
        "%s", error.message);
    return span_copy(span_of(reply));
}

START_TEST(an_army_depends_on_the_seed_and_not_on_the_units) {
    char *first = deploy("setoption name Seed value 1", (Side)_i);
    char *blind = deploy("play 6I6J pass 19K17J pass", (Side)_i);
    char *other = deploy("setoption name Seed value 2", (Side)_i);
    ck_assert_str_eq(first, blind);
    ck_assert_str_ne(first, other);
    expect_contains(engine_ask("history"), " moves 6I6J pass 19K17J pass\n");
    free(first);
    free(blind);
    free(other);
}

/* The static evaluation and a search's score, for a side that is far ahead. */
static Text scores(void) {
    static Pattern score = {.source = "score cp \\S+"};
    Text lines = search("ucinewgame\nposition kfen " SKIRMISH "/S/M/[]/2/[]\ngo depth 1");
    Match match;
    ck_assert_msg(pattern_match(&score, text_span(&lines), &match), "%s", lines.bytes);
    Text both = {0};
    text_append_span(&both, match.groups[0]);
    text_printf(&both, "\n%s", strstr(engine_ask("eval"), "Evaluation: "));
    text_destroy(&lines);
    return both;
}

static void expect_scores(const Text *expected) {
    Text seen = scores();
    ck_assert_str_eq(seen.bytes, expected->bytes);
    text_destroy(&seen);
}

START_TEST(a_net_file_replaces_the_net_unless_it_is_bad) {
    Error error;
    Net *net = net_create();
    *net = *net_shipped();
    net->calibration.infantry *= 3;
    ScratchPath path = scratch_path("my own.net");
    ck_assert(net_save(net, path.text, &error));
    net_destroy(net);

    Text shipped = scores();
    ck_assert_str_eq(engine_ask("setoption name EvalFile value \"%s\"", path.text), "");
    Text loaded = scores();
    ck_assert_str_ne(strchr(loaded.bytes, '\n'), strchr(shipped.bytes, '\n'));
    ck_assert(strncmp(loaded.bytes, shipped.bytes, strcspn(shipped.bytes, "\n") + 1) != 0);
    ck_assert_str_eq(engine_ask("setoption name EvalFile value Makefile\n"
                                "setoption name evalfile value no such.net"),
                     "error Invalid value: Makefile (not a Marengo net)\n"
                     "error Invalid value: no such.net (No such file or directory)\n");
    expect_scores(&loaded);
    ck_assert_str_eq(engine_ask("setoption name EvalFile%s", _i ? " value <empty>" : ""), "");
    expect_scores(&shipped);
    text_destroy(&shipped);
    text_destroy(&loaded);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol analysis");
    TCase *tests = engine_case(suite, "analysis");
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_add_loop_test(tests, a_transcript_replays, 0, COUNT(TRANSCRIPTS));
    tcase_add_test(tests, a_threatened_capture_can_be_played);
    tcase_add_loop_test(tests, every_line_begins_with_a_search_move, 0, 2);
    tcase_add_test(tests, search_moves_hold_against_a_win_and_for_one_search);
    tcase_add_loop_test(tests, chances_follow_each_score_when_asked_for, 0, 2);
    tcase_add_loop_test(tests, lines_are_sorted_and_different, 1, 3);
    tcase_add_loop_test(tests, an_army_depends_on_the_seed_and_not_on_the_units, NORTH, SIDES);
    tcase_add_loop_test(tests, a_net_file_replaces_the_net_unless_it_is_bad, 0, 2);
    return suite;
}
