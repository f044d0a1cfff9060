#include "src/book/deployment.h"
#include "tests/client/start.h"
#include "tests/support/expect.h"
#include "tools/common/uci_search.h"

#include <stdio.h>

static UciClient client;
static Game *game;
static Text sent, reply;
static Error error;

static const GoLimits ONE_NODE = {.nodes = 1};

static void keep_sent(void *context, LogChannel channel, const char *line) {
    (void)context;
    if (channel == LOG_SENT)
        text_printf(&sent, "%.40s\n", line);
}

static void use(const char *command, const char *arguments) {
    client = (UciClient){.launch = {command, .arguments = arguments},
                         .log = {keep_sent, NULL},
                         .timeout = PROCESS_PATIENCE_SECONDS * 1000,
                         .wants_lines = true};
    game = deployment_start_game((RuleChoice){0});
    uci_new_game(&client, (RuleChoice){0}, 0);
    uci_set_game(&client, game);
}

/* An engine of protocol 1.0 that runs these shell commands for `go` and for any other command. */
static void use_script(const char *go, const char *other) {
    static char script[1024];
    snprintf(
        script, sizeof script,
        "-c 'while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok; "
        "eval \"$late\"; late=;; quit) exit;; position|ucinewgame) ;; go) %s;; *) %s;; esac; done'",
        go, other);
    use("sh", script);
}

static void release(void) {
    uci_destroy(&client);
    game_destroy(game);
    text_destroy(&sent);
    text_destroy(&reply);
}

static void expect_whole_turn(void) {
    const Turn *turn = &client.search.turn;
    ck_assert(game_play(game, turn->actions, (size_t)turn->count, &(Refusal){0}));
    ck_assert_int_eq(game_position(game)->turn.side, SOUTH);
    ck_assert_int_eq(game_position(game)->turn.move_count, 0);
}

START_TEST(options_that_are_set_go_out_and_offers_only_if_listed) {
    use(FAKE_ENGINE, "");
    uci_set_option(&client, "Seed", "5");
    uci_set_option(&client, "Size", "2");
    uci_offer_number(&client, "Seed", 6);
    uci_offer_option(&client, "Colour", "red");
    ck_assert(!uci_prepare(&client, &error));
    expect_contains(error.message, "answered: error Invalid option: name Size value 2");
    ck_assert_str_eq(client.name.text, "Fake");
    ck_assert(uci_has_option(&client, "clear hash") && !uci_has_option(&client, "Clear"));
    expect_contains(sent.bytes, "setoption name HouseRules value <empty>\n");
    ck_assert(!strstr(sent.bytes, "Colour") && !strstr(sent.bytes, "value 6"));
}

static const char *const DIALECTS[] = {"", "--split --crlf", "--one-action", "--plain"};

START_TEST(every_dialect_gives_a_whole_turn) {
    use(FAKE_ENGINE, DIALECTS[_i]);
    ck_assert_msg(uci_search(&client, &ONE_NODE, &error), "%s", error.message);
    ck_assert_int_eq(client.search.info.score_kind, SCORE_CENTI);
    ck_assert_int_eq(client.answers_actions, _i >= 2);
    expect_whole_turn();
}

START_TEST(no_move_from_an_old_engine_is_a_pass) {
    use_script("echo \"bestmove (none)\"", ":");
    ck_assert(uci_search(&client, &ONE_NODE, &error));
    ck_assert_int_eq(client.search.turn.actions[0].kind, ACTION_PASS);
}

static const struct {
    const char *flags;
    ClientFault fault;
    const char *reason;
} FAULTS[] = {
    {"--fault=crash", FAULT_CRASH, "exited with status 3, after writing: out of luck"},
    {"--fault=die", FAULT_CRASH, "was killed by signal 9"},
    {"--fault=close-output", FAULT_CRASH, "closed its output"},
    {"--fault=flood", FAULT_FLOOD, "over 16 MiB"},
    {"--fault=flood-stderr", FAULT_FLOOD, "over 16 MiB"},
    {"--fault=long-line", FAULT_FLOOD, "a line of over 4 MiB"},
    {"--fault=error", FAULT_REFUSAL, "answered: error I would rather not"},
    {"--fault=illegal", FAULT_ILLEGAL, "broke the rules: 1A25T"},
    {"--fault=hang", FAULT_TIMEOUT, "sent no bestmove in time"},
};

START_TEST(after_a_fault_another_engine_gets_the_same_game) {
    use(FAKE_ENGINE, FAULTS[_i].flags);
    uci_offer_number(&client, "Seed", 7);
    GoLimits limits = {.nodes = 1, .answer_timeout = FAULTS[_i].fault == FAULT_TIMEOUT ? 20 : 0};
    ck_assert(!uci_search(&client, &limits, &error));
    expect_contains(error.message, FAULTS[_i].reason);
    ck_assert(client.fault == FAULTS[_i].fault && !client.running);
    client.launch.arguments = NULL;
    text_clear(&sent);
    ck_assert(uci_search(&client, &ONE_NODE, &error));
    expect_contains(sent.bytes, "setoption name Seed value 7\n");
    expect_whole_turn();
}

START_TEST(an_analysis_streams_its_legal_lines_until_it_is_stopped) {
    use_script("echo info score cp 5 wdl 1 2 997 pv 6I6J 19K17J 1A2A pass; "
               "echo info multipv 2 score mate -3 pv pass",
               "echo bestmove 6I6J,pass");
    ck_assert(uci_go(&client, &(GoLimits){.searchmoves = "6I6J"}, &error));
    while (client.search.line_count < 2)
        ck_assert_int_eq(uci_poll(&client, 5, &error), UCI_SEARCHING);
    const PvLine *lines = client.search.lines;
    ck_assert(lines[0].length == 3 && lines[0].actions[1].kind == ACTION_PASS);
    ck_assert(lines[1].info.score == -3 && client.search.info.wdl[2] == 997);
    uci_stop(&client);
    ck_assert_int_eq(uci_poll(&client, -1, &error), UCI_DONE);
    expect_contains(sent.bytes, "go infinite searchmoves 6I6J\nstop\n");
    expect_whole_turn();
}

START_TEST(a_query_cancels_a_search_and_may_be_refused_or_late) {
    use_script(":", "case $word in stop) echo bestmove pass;; threats) echo a; echo ok;; "
                    "deploy) late=\"echo deploy rows\";; *) echo error no;; esac");
    ck_assert(uci_go(&client, &(GoLimits){0}, &error));
    ck_assert(uci_query(&client, "threats", &reply, &error));
    ck_assert_str_eq(text_string(&reply), "a\nok\n");
    ck_assert(!uci_query(&client, "castle", &reply, &error) && client.running);
    ck_assert(uci_query_line(&client, "deploy north", &reply, &error));
    ck_assert_str_eq(text_string(&reply), "rows");
}

START_TEST(rules_that_an_engine_cannot_hear_are_refused) {
    use(FAKE_ENGINE, "--plain");
    uci_new_game(&client, (RuleChoice){.preset = PRESET_DEBORD}, 0);
    ck_assert(!uci_prepare(&client, &error));
    expect_contains(error.message, "no option for these rules");
}

START_TEST(text_cannot_smuggle_in_a_command) {
    ck_assert(uci_check_option("Piece values", "a value; $(b) \xc3\xa9", &error));
    ck_assert(!uci_check_option("Seed VALUE 1", "2", &error));
    ck_assert(!uci_check_option("Seed\rquit", "1", &error));
    ck_assert(!uci_check_option(" ", "1", &error));
    use(FAKE_ENGINE, "");
    ck_assert(!uci_query(&client, "kfen\nquit", &reply, &error));
    expect_contains(error.message, "one line");
    uci_set_option(&client, "Seed", "1\nquit");
    ck_assert(!uci_prepare(&client, &error));
    expect_contains(error.message, "control character");
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("uci_client");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_test(tests, options_that_are_set_go_out_and_offers_only_if_listed);
    tcase_add_loop_test(tests, every_dialect_gives_a_whole_turn, 0, CASES(DIALECTS));
    tcase_add_test(tests, no_move_from_an_old_engine_is_a_pass);
    tcase_add_loop_test(tests, after_a_fault_another_engine_gets_the_same_game, 0, CASES(FAULTS));
    tcase_add_test(tests, an_analysis_streams_its_legal_lines_until_it_is_stopped);
    tcase_add_test(tests, a_query_cancels_a_search_and_may_be_refused_or_late);
    tcase_add_test(tests, rules_that_an_engine_cannot_hear_are_refused);
    tcase_add_test(tests, text_cannot_smuggle_in_a_command);
    Suite *suite = suite_create("uci_client");
    suite_add_tcase(suite, tests);
    return suite;
}
