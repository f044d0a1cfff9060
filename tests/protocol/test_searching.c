/* Conversations over pipes while a job runs. No test measures time: a job that should have been
 * stopped is one that would outlast the test. */
#include "src/base/random.h"
#include "src/base/text.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"

#include <stdio.h>

#define LONG_SEARCH "go movetime 100000000"
#define LONG_PERFT "perft 40"
#define ONE_TURN "go nodes 1000 searchmoves 6I6J,pass"
#define STOPPED "error Stopped: "

enum { MAX_REPLIES = 6 };

/* Each is sent in one write. The replies are the openings of the lines other than `info`. */
static const struct {
    const char *commands;
    const char *replies[MAX_REPLIES];
} SCRIPTS[] = {
    {"go depth 1\nphase battle\ngo depth 1", {"bestmove ", "phase battle", "bestmove pass"}},
    {"go movetime 30\nplay pass\nstatus", {"bestmove ", "status turn=SOUTH"}},
    {"go infinite\nstatus\nisready\ncastle\nsetoption name Hash value 0\nphase",
     {"status ", "readyok", "error Unknown", "error Invalid value", "phase "}},
    {"go infinite\nphase battle", {"bestmove ", "phase battle"}},
    {"go ponder depth 1\ngo\ngo nodes 1", {"bestmove ", "bestmove ", "bestmove "}},
    {"go infinite\nperft 1", {"bestmove ", "1: 138", "ok"}},
    {"go ponder movetime 10\nponderhit", {"bestmove "}},
    {"go depth 1\ngo ponder nodes 10\nponderhit", {"bestmove ", "bestmove "}},
    {LONG_SEARCH "\n" LONG_SEARCH "\nphase battle\nstop\nisready",
     {"bestmove ", "bestmove ", "phase battle", "readyok"}},
    {"perft 3\nisready", {"1: 138", "2: 17513", "3: 2033183", "ok", "readyok"}},
    {"go " LONG_PERFT "\nisready\ngo " LONG_PERFT "\nbench\nstop",
     {STOPPED "perft", "readyok", STOPPED "perft", STOPPED "bench"}},
    {"surrender\ngo depth 5", {"bestmove (none)"}},
    {"surrender\ngo ponder\nisready\nucinewgame", {"readyok", "bestmove (none)"}},
    {"setoption name TurnLimit value 1\nplay pass\ngo nodes 9", {"bestmove (none)"}},
    {"go ntime 0 stime 100000000\ngo stime 100000000\nplay pass\ngo ntime 100000000 stime -1",
     {"bestmove ", "bestmove ", "bestmove "}},
};

START_TEST(replies_come_in_order) {
    process_send(engine(), "%s", SCRIPTS[_i].commands);
    for (const char *const *reply = SCRIPTS[_i].replies; *reply; reply++)
        ASSERT_STARTS(engine_next_reply(), *reply);
}

START_TEST(an_open_ended_search_holds_its_answer) {
    process_send(engine(), "%s",
                 _i ? "position kfen " RAID "\ngo ponder depth 1" : "go infinite depth 1");
    process_read_until(engine(), "info depth 1 ");
    for (int round = 0; round < 50; round++)
        ck_assert_int_eq(count_lines(engine_ask("status"), "bestmove"), 0);
    process_send(engine(), _i ? "ponderhit" : "stop");
    ASSERT_STARTS(engine_next_reply(), "bestmove ");
    ck_assert_str_eq(engine_ask("stop"), "");
}

static const char *const UNCLOCKED[] = {"movestogo 10", "ninc 5 sinc 5", "stime 0",
                                        "p2time 60000 movetime 100000000"};

START_TEST(a_clock_that_is_not_given_is_no_limit) {
    process_send(engine(), "go nodes 300 %s", UNCLOCKED[_i]);
    bool spent = false;
    for (const char *line;
         strncmp(line = process_read_line(engine()), "bestmove", strlen("bestmove")) != 0;)
        spent = strstr(line, " nodes 300 ");
    ck_assert(spent);
}

START_TEST(stop_does_not_reach_a_later_go) {
    process_send(engine(), "go infinite\nstop\ngo depth 3");
    process_read_until(engine(), "bestmove ");
    process_read_until(engine(), "info depth 3 ");
    process_send(engine(), "perft 2");
    process_read_until(engine(), "2: 17513");
}

START_TEST(stop_cuts_a_running_perft_short) {
    process_send(engine(), LONG_PERFT "\nquit");
    process_read_until(engine(), "2: ");
    process_send(engine(), "stop");
    process_read_until(engine(), STOPPED "perft");
    ck_assert_int_eq(process_wait(engine()), 0);
    ck_assert_str_eq(process_output(engine()), "");
}

START_TEST(quit_stops_searches_but_waits_for_perft) {
    process_send(engine(), LONG_SEARCH "\nperft 3\n" LONG_SEARCH "\nquit\nstatus");
    ck_assert_int_eq(process_wait(engine()), 0);
    ck_assert_int_eq(count_lines(process_output(engine()), "bestmove "), 2);
    ck_assert_int_eq(count_lines(process_output(engine()), "3: 2033183"), 1);
    ck_assert_int_eq(count_lines(process_output(engine()), "status"), 0);
}

START_TEST(the_end_of_input_finishes_bounded_work) {
    static const char script[] = "go depth 3\nperft 3\ngo infinite";
    process_send_bytes(engine(), script, strlen(script));
    process_close_input(engine());
    process_read_until(engine(), "info depth 3 ");
    process_read_until(engine(), "3: 2033183");
    process_read_until(engine(), "bestmove ");
    ck_assert_int_eq(process_wait(engine()), 0);
}

START_TEST(a_closed_output_ends_the_engine) {
    static const char *const work[] = {"", LONG_SEARCH, "go perft 40"};
    process_send(engine(), "isready\n%s", work[_i]);
    process_read_until(engine(), "readyok");
    process_close_output(engine());
    ck_assert_int_eq(process_wait(engine()), 0);
}

static const char *best_move(const char *commands) {
    process_send(engine(), "%s", commands);
    return process_read_until(engine(), "bestmove ") + strlen("bestmove ");
}

START_TEST(the_dialect_and_the_options_shape_the_answer) {
    ck_assert_str_eq(best_move("setoption name Ponder value true\n" ONE_TURN), "6I6J");
    ck_assert_str_eq(best_move("ugi\n" ONE_TURN), "6I6J,pass");
    ASSERT_STARTS(best_move("uci\nsetoption name BestMove value turn\n" ONE_TURN),
                  "6I6J,pass ponder ");
    ck_assert_str_eq(best_move("setoption name BestMove value action\nugi\n" ONE_TURN), "6I6J");
}

START_TEST(multi_pv_ranks_its_lines) {
    process_send(engine(), "setoption name MultiPV value 2\ngo depth 2");
    ck_assert(strstr(process_read_until(engine(), "info depth 2 "), " multipv 1 pv "));
    ck_assert(strstr(process_read_until(engine(), "info depth 2 "), " multipv 2 pv "));
}

START_TEST(a_game_is_played_action_by_action) {
    Text moves = {0};
    engine_ask("setoption name TurnLimit value 6");
    while (strcmp(engine_ask("position startpos moves%s\nquery gameover", text_string(&moves)),
                  "response false\n") == 0)
        text_printf(&moves, " %s", best_move("go ntime 200 stime 200"));
    ck_assert_str_eq(engine_ask("victory"), "victory true condition=turn_limit\n");
    text_destroy(&moves);
}

START_TEST(racing_commands_get_one_bestmove_for_each_go) {
    static const char *const commands[] = {"go infinite",
                                           "go ponder nodes 50",
                                           "go nodes 200",
                                           "go movetime 1",
                                           "stop",
                                           "stop",
                                           "ponderhit",
                                           "isready",
                                           "legalmoves",
                                           "captures",
                                           "eval",
                                           "d",
                                           "uci",
                                           "castle",
                                           "perft 2",
                                           "play pass",
                                           "undo",
                                           "surrender",
                                           "ucinewgame",
                                           "position startpos moves 6I6J",
                                           "setoption name Hash value 1",
                                           "setoption name Rules value debord"};
    Random random = {(uint64_t)_i};
    int searches = 0;
    int pings = 0;
    process_send(engine(), "setoption name Threads value 2\nsetoption name Hash value 2");
    for (int count = 0; count < 300; count++) {
        const char *command = commands[random_below(&random, COUNT(commands))];
        searches += starts_with(command, "go ");
        pings += starts_with(command, "isready");
        process_send(engine(), "%s", command);
        /* Without these pauses the last `stop` would overtake nearly everything. */
        if (starts_with(command, "isready") && random_below(&random, 2))
            for (; pings; pings -= starts_with(command, "readyok")) {
                command = engine_next_reply();
                searches -= starts_with(command, "bestmove ");
            }
    }
    ck_assert_int_eq(process_finish(engine()), 0);
    ck_assert_int_eq(count_lines(process_output(engine()), "bestmove "), searches);
    ck_assert_int_eq(count_lines(process_output(engine()), "readyok"), pings);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol searching");
    TCase *tests = engine_case(suite, "searching");
    tcase_add_loop_test(tests, replies_come_in_order, 0, COUNT(SCRIPTS));
    tcase_add_loop_test(tests, an_open_ended_search_holds_its_answer, 0, 2);
    tcase_add_loop_test(tests, a_clock_that_is_not_given_is_no_limit, 0,
                        (int)(sizeof UNCLOCKED / sizeof *UNCLOCKED));
    tcase_add_test(tests, stop_does_not_reach_a_later_go);
    tcase_add_test(tests, stop_cuts_a_running_perft_short);
    tcase_add_test(tests, quit_stops_searches_but_waits_for_perft);
    tcase_add_test(tests, the_end_of_input_finishes_bounded_work);
    tcase_add_loop_test(tests, a_closed_output_ends_the_engine, 0, 3);
    tcase_add_test(tests, the_dialect_and_the_options_shape_the_answer);
    tcase_add_test(tests, multi_pv_ranks_its_lines);
    tcase_add_test(tests, a_game_is_played_action_by_action);
    tcase_add_loop_test(tests, racing_commands_get_one_bestmove_for_each_go, 0, 2);
    return suite;
}
