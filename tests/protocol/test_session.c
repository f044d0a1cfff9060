/* What the pipes cannot show: which `position` commands keep the game, and how reports are worded.
 */
#include "protocol/session.h"
#include "src/platform/file_writer.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"

#include <stdio.h>
#include <unistd.h>

static Session session;

static void open_session(void) {
    Error error;
    ck_assert(session_init(&session, NULL, NULL, (RuleChoice){0}, &error));
}

static void close_session(void) {
    session_destroy(&session);
}

/* A rebuilt game is made before the old one is freed, so it has another address. */
static bool keeps_the_game(const char *source, const char *moves) {
    Error error;
    uintptr_t before = (uintptr_t)session.game;
    ck_assert_msg(session_set_position(&session, source, span_of(moves), &error), "%s",
                  error.message);
    return (uintptr_t)session.game == before;
}

START_TEST(an_extension_plays_only_what_is_new) {
    const char *source = _i ? SKIRMISH : "";
    ck_assert(!keeps_the_game(source, ""));
    ck_assert(keeps_the_game(source, "pass"));
    ck_assert(keeps_the_game(source, "pass"));
    ck_assert(keeps_the_game(source, "pass,pass pass"));
    ck_assert_uint_eq(game_step_count(session.game), 3);
    ck_assert(!keeps_the_game(source, "pass,pass"));
    ck_assert_uint_eq(game_step_count(session.game), 2);
}

START_TEST(a_file_is_extended_until_it_changes) {
    char path[] = "/tmp/marengo-XXXXXX";
    close(mkstemp(path));
    Error error;
    ck_assert(file_write_atomic(path, span_of(SKIRMISH), &error));
    ck_assert(!keeps_the_game(path, "pass"));
    ck_assert(keeps_the_game(path, "pass pass"));
    ck_assert(file_write_atomic(path, span_of(RAID), &error));
    ck_assert(!keeps_the_game(path, "pass pass"));
    ck_assert_int_eq(bits_count(session_position(&session)->armies[NORTH].alive), 1);
    unlink(path);
}

static Line two_turns(int first_length) {
    Turn turn = {2, {action_move(0, 1), action_plain(ACTION_PASS)}};
    Turn attack = {1, {action_attack(26)}};
    return (Line){2, {first_length == 1 ? attack : turn, turn}};
}

static const struct {
    int first_length;
    InfoStyle style;
    const char *line;
} ANSWERS[] = {
    {2, {.whole_turns = false}, "bestmove 1A2A\n"},
    {2, {.offer_ponder = true}, "bestmove 1A2A\n"},
    {1, {.whole_turns = false}, "bestmove x2B\n"},
    {1, {.offer_ponder = true}, "bestmove x2B ponder 1A2A\n"},
    {2, {.whole_turns = true}, "bestmove 1A2A,pass\n"},
    {2, {.whole_turns = true, .offer_ponder = true}, "bestmove 1A2A,pass ponder 1A2A,pass\n"},
};

START_TEST(ponder_follows_only_a_token_that_ends_the_turn) {
    Text text = {0};
    Line line = two_turns(ANSWERS[_i].first_length);
    info_write_best_move(&text, &line, ANSWERS[_i].style);
    ck_assert_str_eq(text_string(&text), ANSWERS[_i].line);
    text_destroy(&text);
}

START_TEST(info_has_its_fields_in_order) {
    SearchReport report = {.depth = 3,
                           .selective_depth = 4,
                           .rank = 2,
                           .score = -50,
                           .nodes = 900,
                           .time_ms = 20,
                           .hash_permille = 7,
                           .line = two_turns(1)};
    Text text = {0};
    info_write(&text, &report, (InfoStyle){0});
    report.mate = -2;
    info_write(&text, &report, (InfoStyle){.show_rank = true});
    ck_assert_str_eq(text_string(&text),
                     "info depth 3 seldepth 4 time 20 nodes 900 score cp -50 hashfull 7 nps 45000 "
                     "pv x2B 1A2A pass\n"
                     "info depth 3 seldepth 4 time 20 nodes 900 score mate -2 hashfull 7 nps 45000 "
                     "multipv 2 pv x2B 1A2A pass\n");
    text_destroy(&text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol session");
    TCase *positions = tcase_create("positions");
    tcase_set_timeout(positions, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_checked_fixture(positions, open_session, close_session);
    tcase_add_loop_test(positions, an_extension_plays_only_what_is_new, 0, 2);
    tcase_add_test(positions, a_file_is_extended_until_it_changes);
    suite_add_tcase(suite, positions);
    TCase *reports = tcase_create("reports");
    tcase_set_timeout(reports, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(reports, ponder_follows_only_a_token_that_ends_the_turn, 0, COUNT(ANSWERS));
    tcase_add_test(reports, info_has_its_fields_in_order);
    suite_add_tcase(suite, reports);
    return suite;
}
