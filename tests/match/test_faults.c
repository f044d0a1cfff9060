/* Engines that misbehave, and a runner that is cut short. */
#include "src/platform/clock.h"
#include "tests/match/harness.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#define OPPONENT " -engine cmd=fake name=good nodes=1 -results file=results "

static const struct {
    const char *fault, *limits, *reason, *detail;
} FAULTS[] = {
    {"crash", "nodes=1", "crash", "status 3"},
    {"die", "nodes=1", "crash", "signal"},
    {"close-output", "nodes=1", "crash", "output"},
    {"hang", "nodes=1 timeout=2", "hang", ""},
    {"hang", "tc=0.5 timemargin=500", "time_forfeit", "no answer in"},
    {"flood", "nodes=1", "flood", ""},
    {"long-line", "nodes=1", "flood", ""},
    {"illegal", "nodes=1", "illegal_action", "1A25T ("},
    {"garbage", "nodes=1", "illegal_action", "[2J\"}?"},
    {"none", "nodes=1", "illegal_action", "no action"},
    {"two-turns", "nodes=1", "illegal_action", "the turn is already over"},
    {"error", "nodes=1", "refusal", "I would rather not"},
};

/* Each side has one turn a game, so the engine fails in its second game and is sound in the third
 * only if it has been started again. */
START_TEST(a_fault_loses_one_game) {
    const char *report = PLAY("-engine cmd=fake name=bad 'args=--fault=%s --at=2' %s" OPPONENT
                              "-rounds 3 -maxmoves 2",
                              FAULTS[_i].fault, FAULTS[_i].limits);
    expect_contains(report, "Forfeits of bad: ");
    ck_assert_ptr_null(strchr(report, '\033'));
    StoredGame *games = games_load("results", 3);
    ck_assert_int_eq(games[0].record.result, RESULT_DRAW);
    ck_assert_str_eq(games[1].names[SOUTH], "bad");
    ck_assert_int_eq(games[1].record.result, RESULT_NORTH_WINS);
    ck_assert_str_eq(ending_name(games[1].info.ending), FAULTS[_i].reason);
    expect_contains(games[1].info.detail, FAULTS[_i].detail);
    ck_assert_int_eq(games[2].record.result, RESULT_DRAW);
    games_destroy(games, 3);
}
END_TEST

START_TEST(a_slow_engine_loses_on_time) {
    static const char *const limits[] = {"tc=0.05", "st=0.01 timemargin=20", "tc=0.05 clock=off"};
    expect_contains(PLAY("-engine cmd=fake args=--delay=200 %s" OPPONENT "-rounds 1", limits[_i]),
                    "0-1 {North loses by time_forfeit");
}
END_TEST

/* The fake engine refuses a negative number, which would lose it the game. */
START_TEST(the_margin_forgives_and_the_clock_stays_at_zero) {
    expect_contains(PLAY("-engine cmd=fake args=--delay=30 tc=0.01 timemargin=60000" OPPONENT
                         "-rounds 1 -maxmoves 4 -log file=log"),
                    "Draw by turn_limit");
    expect_contains(harness_read("log"), "go ntime 0\n");
}
END_TEST

START_TEST(an_engine_that_dies_between_games_loses_nothing) {
    expect_contains(PLAY("-engine cmd=fake 'args=--fault=crash --on=ucinewgame --at=2' nodes=1"
                         "" OPPONENT "-rounds 3 -maxmoves 2"),
                    "Endings: turn_limit 3\n");
}
END_TEST

START_TEST(a_move_of_the_other_side_is_illegal) {
    scratch_write("openings", span_of("startpos\n"));
    scratch_write("thief.sh", span_of("while read -r command rest; do case $command in\n"
                                      "uci) echo uciok;; isready) echo readyok;; quit) exit;;\n"
                                      "go) echo bestmove 6I6J,15K15J;; esac; done\n"));
    expect_contains(
        PLAY("-engine 'cmd=sh thief.sh' nodes=1" OPPONENT "-rounds 1 -openings openings"),
        "illegal_action: 15K15J (the unit is the other side's)");
    expect_contains(harness_read("results"), "\"moves\":[\"6I6J\"]");
}
END_TEST

START_TEST(an_engine_that_cannot_get_ready_costs_no_games) {
    static const struct {
        const char *engine, *message;
    } cases[] = {{"cmd=no-such-engine", "engine 1: no-such-engine"},
                 {"cmd=fake option.Colour=red", "Invalid option"},
                 {"'cmd=fake --fault=crash --on=uci'", "status 3"},
                 {"'cmd=fake --fault=hang --on=isready' timeout=0.1", "did not get ready"}};
    expect_contains(REFUSE("-engine %s" OPPONENT, cases[_i].engine), cases[_i].message);
    ck_assert_int_ne(access("results", F_OK), 0);
}
END_TEST

static void expect_engines_gone(void) {
    int64_t deadline = clock_milliseconds() + PROCESS_PATIENCE_SECONDS * 1000;
    Span rest = span_of(harness_read("pids"));
    for (Span line; span_next_word(&rest, "\n", &line);)
        while (kill((pid_t)strtol(line.start, NULL, 10), 0) == 0) {
            ck_assert_msg(clock_milliseconds() < deadline, "an engine is left");
            poll(NULL, 0, 5);
        }
}

START_TEST(no_engine_outlives_the_runner) {
    static const int signals[] = {SIGKILL, SIGTERM, SIGINT};
    signal(SIGINT, SIG_DFL); /* a shell ignores it for its background jobs */
    Process *runner = harness_start("-each 'args=--stubborn --fault=hang --pid-file=pids' nodes=1 "
                                    "fake fake -concurrency 2 -results file=results");
    harness_await_lines("pids", 6); /* two to try them, and two for each game */
    kill(process_id(runner), signals[_i]);
    const char *output = harness_finish(runner, 128 + signals[_i]);
    if (signals[_i] != SIGKILL)
        expect_contains(output, "Played: 0 of 10 games");
    expect_engines_gone();
    ck_assert_str_eq(harness_read("results"), "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("faults");
    TCase *cases = harness_create_case(suite);
    tcase_add_loop_test(cases, a_fault_loses_one_game, 0, CASES(FAULTS));
    tcase_add_loop_test(cases, a_slow_engine_loses_on_time, 0, 3);
    tcase_add_test(cases, the_margin_forgives_and_the_clock_stays_at_zero);
    tcase_add_test(cases, an_engine_that_dies_between_games_loses_nothing);
    tcase_add_test(cases, a_move_of_the_other_side_is_illegal);
    tcase_add_loop_test(cases, an_engine_that_cannot_get_ready_costs_no_games, 0, 4);
    tcase_add_loop_test(cases, no_engine_outlives_the_runner, 0, 3);
    return suite;
}
