/* Saving, loading and the autosaves, at the typed prompt. */
#include "src/platform/folder.h"
#include "tests/play/fixture.h"
#include "tests/support/suite.h"

#include <stdio.h>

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

START_TEST(a_new_game_asks_nothing_and_keeps_all_the_others) {
    RUN("6I6J", 0, "--engine", FAKE);
    ck_assert_ptr_null(strstr(RUN("3G3F", 0, "--engine", FAKE), "Resume"));
    RUN("resume\n4G4F", 0, "--engine", FAKE);
    RUN("4H4J", 0, "--engine", FAKE);
    ck_assert_str_eq(kept_steps(0), "4H4J");
    ck_assert_str_eq(kept_steps(1), "3G3F 4G4F");
    ck_assert_str_eq(kept_steps(2), "6I6J");
}

START_TEST(an_autosave_that_fails_leaves_the_last_game_in_place) {
    RUN("6I6J", 0, "--engine", FAKE);
    Process *process =
        PROCESS_START("sh", "-c", "ulimit -f 1; echo 3G3F | \"$0\" --side both", PLAY);
    ck_assert_int_eq(process_finish(process), 0);
    expect_contains(process_errors(process), "File too large");
    ck_assert_str_eq(kept_steps(0), "6I6J");
    process_destroy(process);
}

/* A line such as "save /tmp/x/NAME" and then more lines. It lasts until the next call. */
static const char *with_file(const char *before, const char *name, const char *rest) {
    static char lines[2 * sizeof(ScratchPath)];
    snprintf(lines, sizeof lines, "%s %s%s", before, scratch_path(name).text, rest);
    return lines;
}

static ScratchPath write_pgn(const char *text) {
    return scratch_write("in.pgn", span_of(text));
}

START_TEST(the_extension_is_honoured_or_refused) {
    RUN(with_file("6I6J pass\nsave", "g.pgn", ""), 0, "--side", "both");
    ck_assert_int_eq(file_text("g.pgn")[0], '[');
    ck_assert_str_eq(saved_steps("g.pgn"), "6I6J pass");
    RUN(with_file("save", "g", ""), 0, "--side", "both");
    ck_assert_int_eq(file_text("g")[0], '{');
    after(RUN(with_file("save", "g.png", ""), 0, "--side", "both"), "Not saved: ");
    ck_assert_int_eq(file_status(scratch_path("g.png").text).kind, FILE_MISSING);
}

#define NAMED                                                                                      \
    "[White \"Alder\"]\n[Black \"Birch\"]\n[Event \"Club night\"]\n\n1. 6I6J,pass {bold} (1. "     \
    "pass) *\n"

START_TEST(people_tags_and_comments_of_a_loaded_game_are_kept) {
    after(RUN(with_file("15K15J pass\nsave", "g.pgn", ""), 0, write_pgn(NAMED).text),
          "Turn 2: South to move");
    const char *saved = file_text("g.pgn");
    after(after(after(saved, "Club night"), "[White \"Alder\"]"), "[Black \"Birch\"]");
    after(after(after(saved, "bold"), "(1. pass"), "15K15J");
}

START_TEST(a_game_that_goes_on_keeps_its_limit_and_loses_its_ending) {
    ScratchPath path =
        write_pgn("[TurnLimit \"9\"]\n[Termination \"time forfeit\"]\n\n1. pass 1-0\n");
    RUN(with_file("undo\nsave", "g.pgn", ""), 0, "--side", "both", path.text);
    expect_contains(file_text("g.pgn"), "[TurnLimit \"9\"]");
    ck_assert_ptr_null(strstr(file_text("g.pgn"), "forfeit"));
}

START_TEST(a_name_outlasts_the_engine_standing_in) {
    RUN(with_file("save", "a.kfen", ""), 0, "--side", "north", "--engine", FAKE,
        write_pgn(NAMED).text);
    expect_contains(file_text("a.kfen"), "Engine, level 3 (for Birch)");
    after(RUN(with_file("side both\nsave", "b.kfen", ""), 0, "--engine", FAKE,
              scratch_path("a.kfen").text),
          "North (you)");
    expect_contains(file_text("b.kfen"), "\"Birch\"");
}

START_TEST(a_file_of_several_games_opens_and_is_never_replaced) {
    static const char games[] =
        NAMED "\n[White \"Cedar\"]\n[Black \"Birch\"]\n\n1. pass 2. pass *\n";
    ScratchPath path = write_pgn(games);
    after(RUN(with_file("save", "in.pgn", ""), 0, path.text), "holds several games");
    ck_assert_str_eq(file_text("in.pgn"), games);
    after(RUN("", 0, "--game", "2", path.text), "Turn 3: North to move");
    after(RUN(with_file("load", "in.pgn", " 2"), 0, "--engine", FAKE), "Turn 3: North to move");
    after(RUN("", 2, "--game", "3", path.text), "has only 2 games");
}

START_TEST(a_game_that_two_programs_continue_is_kept_both_ways) {
    Process *first = PROCESS_START(PLAY, "--side", "both");
    process_send(first, "3G3F pass");
    process_read_until(first, "Turn 2");
    after(RUN("games\nresume\n15K15J pass", 0, "--side", "both"),
          "1  Player against Player, turn 2, South to move");
    converse(first, "pass", 0);
    ck_assert_str_eq(kept_steps(0), "3G3F pass pass");
    ck_assert_str_eq(kept_steps(1), "3G3F pass 15K15J pass");
}

START_TEST(a_game_of_the_board_goes_on_with_its_players_and_comments) {
    static const char name[] = "marengo/games/0123456789abcdef.pgn";
    ck_assert(folder_create(scratch_path("marengo/games").text, &(Error){0}));
    scratch_write(name, span_of("[White \"Marengo, level 7\"][WhiteType \"program\"][Level \"7\"]"
                                "[Black \"You\"]\n1. 6I6J,pass 2. pass {bold} 3. pass *"));
    after(RUN("resume\n15K15J", 0, "--engine", FAKE),
          "You are South (small letters), against level 7");
    after(after(file_text(name), "[BlackType \"human\"]"), "{bold} 3. pass 4. 15K15J");
    RUN("resume\nundo all", 0, "--engine", FAKE);
    ck_assert_str_eq(kept_steps(0), "6I6J pass");
    expect_contains(file_text(name), "{bold}");
}

START_TEST(the_autosaves_of_an_earlier_release_join_the_list) {
    ck_assert(folder_create(scratch_path("marengo").text, &(Error){0}));
    scratch_write("marengo/previous.kfen", span_of("6I6J"));
    scratch_write("marengo/autosave.kfen", span_of("3G3F"));
    scratch_write("marengo/autosave-2.kfen", span_of("{\"kfen_version\": "));
    RUN("resume\n4G4F", 0, "--side", "both");
    ck_assert_str_eq(kept_steps(0), "3G3F 4G4F");
    ck_assert_str_eq(kept_steps(1), "6I6J");
    ck_assert_str_eq(kept_steps(2), "no game");
    ck_assert_int_eq(file_status(scratch_path("marengo/autosave-2.kfen").text).kind, FILE_REGULAR);
}

START_TEST(new_and_resume_exchange_two_games) {
    RUN("6I6J\nnew\n3G3F\nresume\n4G4F", 0, "--side", "both");
    ck_assert_str_eq(kept_steps(0), "6I6J 4G4F");
    ck_assert_str_eq(kept_steps(1), "3G3F");
}

START_TEST(a_game_ends_at_the_largest_turn_that_loads) {
    position_file(RACE);
    Text kfen = {0};
    text_printf(&kfen, "%s/N/M/[]/999999999999998/[]", file_text("position.kfen"));
    after(RUN("pass\npass\npass", 0, "--movetime", "20", "--load", kfen.bytes),
          "A draw: the turn limit");
    after(RUN("resume", 0, "--engine", FAKE), "A draw");
    text_destroy(&kfen);
}

Suite *test_suite(void) {
    TCase *tests = play_test_case("saved games");
    tcase_add_test(tests, a_game_is_saved_loaded_and_won);
    tcase_add_test(tests, a_new_game_asks_nothing_and_keeps_all_the_others);
    tcase_add_test(tests, an_autosave_that_fails_leaves_the_last_game_in_place);
    tcase_add_test(tests, the_extension_is_honoured_or_refused);
    tcase_add_test(tests, people_tags_and_comments_of_a_loaded_game_are_kept);
    tcase_add_test(tests, a_game_that_goes_on_keeps_its_limit_and_loses_its_ending);
    tcase_add_test(tests, a_name_outlasts_the_engine_standing_in);
    tcase_add_test(tests, a_file_of_several_games_opens_and_is_never_replaced);
    tcase_add_test(tests, a_game_that_two_programs_continue_is_kept_both_ways);
    tcase_add_test(tests, a_game_of_the_board_goes_on_with_its_players_and_comments);
    tcase_add_test(tests, the_autosaves_of_an_earlier_release_join_the_list);
    tcase_add_test(tests, new_and_resume_exchange_two_games);
    tcase_add_test(tests, a_game_ends_at_the_largest_turn_that_loads);
    Suite *suite = suite_create("saved games");
    suite_add_tcase(suite, tests);
    return suite;
}
