#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/pgn/pgn.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"

#include <limits.h>

static Text written;

static void release(void) {
    text_destroy(&written);
}

/* Writes a game with these steps from startpos, and returns what follows the tags. */
static const char *write_game(PgnGame pgn, const char *steps) {
    Game *game = deployment_start_game(pgn.rules);
    Error error;
    ck_assert_msg(notation_play_steps(game, span_of(steps), &error), "%s", error.message);
    pgn.game = game;
    text_clear(&written);
    pgn_write(&written, &pgn);
    game_destroy(game);
    return strstr(text_string(&written), "]\n\n") + strlen("]\n\n");
}

static void expect_written(const char *part) {
    expect_contains(text_string(&written), part);
}

/* Files in this form have been released, so it must not change. */
START_TEST(a_whole_game) {
    RuleChoice rules = {PRESET_DEBORD, .forced_off = 1 << RULE_NETWORKS};
    PgnNote notes[] = {{PGN_CENTI, 35, 7, true, 102}, {PGN_MATE, -3, 0, false, 0}};
    write_game((PgnGame){.event = "Test",
                         .date = "2026.01.31",
                         .round = "4",
                         .north = "Ney",
                         .south = "Soult",
                         .result = RESULT_NORTH_WINS,
                         .rules = rules,
                         .tags = &(PgnTag){"Termination", "time forfeit"},
                         .tag_count = 1,
                         .notes = notes,
                         .note_count = 2,
                         .last_comment = "South lost on time"},
               "4H4J 3H3J pass pass 6I6J");
    Text expected = {0};
    text_append(&expected, "[Event \"Test\"]\n[Site \"?\"]\n[Date \"2026.01.31\"]\n[Round \"4\"]\n"
                           "[White \"Ney\"]\n[Black \"Soult\"]\n[Result \"1-0\"]\n"
                           "[Variant \"A Game of War\"]\n[FormatVersion \"1\"]\n"
                           "[Rules \"debord\"]\n[HouseRules \"networks=off\"]\n"
                           "[SetUp \"1\"]\n[FEN \"");
    Game *start = deployment_start_game(rules);
    kfen_write(&expected, game_position(start));
    game_destroy(start);
    text_append(
        &expected,
        "\"]\n[Termination \"time forfeit\"]\n\n"
        "1. 4H4J,3H3J,pass {+0.35/7 0.102s} 2. pass {-M3} 3. 6I6J {South lost on time}\n1-0\n\n");
    ck_assert_str_eq(text_string(&written), text_string(&expected));
    text_destroy(&expected);
}

START_TEST(a_game_of_which_nothing_is_known) {
    ck_assert_str_eq(write_game((PgnGame){0}, ""), "*\n\n");
    expect_written("[Date \"????.??.??\"]\n");
    ck_assert_ptr_null(strstr(text_string(&written), "HouseRules"));
}

START_TEST(scores_and_times_keep_their_sign_and_size) {
    PgnNote notes[] = {{PGN_CENTI, -5, 0, true, 0},
                       {0},
                       {.timed = true, .milliseconds = 61005},
                       {PGN_CENTI, INT_MIN, 1, false, 0}};
    ck_assert_str_eq(
        write_game((PgnGame){.notes = notes, .note_count = 4}, "pass pass pass pass"),
        "1. pass {-0.05 0.000s} 2. pass 3. pass {61.005s} 4. pass {-21474836.48/1} *\n\n");
}

START_TEST(only_actions_are_written_and_implied_passes_are_spelled_out) {
    ck_assert_str_eq(write_game((PgnGame){.result = RESULT_DRAW}, "4H4J battle 19K17J pass draw"),
                     "1. 4H4J,pass 2. 19K17J,pass 1/2-1/2\n\n");
}

START_TEST(turns_have_the_numbers_of_the_game) {
    Setup setup;
    deployment_setup(0, &setup);
    setup.turn = turn_state_begin(SOUTH, 41);
    Game *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
    ck_assert(notation_play(game, span_of("pass pass"), &(Error){{0}}));
    pgn_write(&written, &(PgnGame){.game = game, .result = RESULT_SOUTH_WINS});
    expect_written("\n\n41. pass 42. pass 0-1\n\n");
    game_destroy(game);
}

START_TEST(text_cannot_leave_its_tag_or_comment) {
    const char *text = "a\"]\n[b \\ {c} R&D &#1; \xc3\xa9\xff";
    write_game(
        (PgnGame){
            .north = text, .last_comment = text, .tags = &(PgnTag){"a \"]", "b"}, .tag_count = 1},
        "");
    expect_written("[White \"a\\\"]&#10;[b \\\\ {c} R&D &#38;#1; \xc3\xa9\xef\xbf\xbd\"]\n");
    expect_written("{a\"]&#10;[b \\ &#123;c&#125; R&D &#38;#1; \xc3\xa9\xef\xbf\xbd} *\n");
    expect_written("[a___ \"b\"]\n");
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("pgn");
    tcase_add_checked_fixture(tests, NULL, release);
    tcase_add_test(tests, a_whole_game);
    tcase_add_test(tests, a_game_of_which_nothing_is_known);
    tcase_add_test(tests, scores_and_times_keep_their_sign_and_size);
    tcase_add_test(tests, only_actions_are_written_and_implied_passes_are_spelled_out);
    tcase_add_test(tests, turns_have_the_numbers_of_the_game);
    tcase_add_test(tests, text_cannot_leave_its_tag_or_comment);
    Suite *suite = suite_create("pgn");
    suite_add_tcase(suite, tests);
    return suite;
}
