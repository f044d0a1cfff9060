#include "src/platform/file.h"
#include "tests/record/run.h"

START_TEST(svg_draws_the_chosen_position_with_its_lines) {
    Text game = run_game(RACE, "1. pass 2. 2A1A 0-1");
    RECORD(game.bytes, 0, "svg", "-", "--turn=1");
    expect_contains(run_output(), "Turn 2, South to move");
    expect_contains(run_output(), "M45 46l0 608");                            /* from 1A to 1T */
    expect_contains(run_output(), "#sign-K' x='782' y='622' fill='#27599a'"); /* offline, on 24S */
    ck_assert_int_eq(run_count(run_output(), "#ruin"), 0);
    RECORD(game.bytes, 0, "svg", "-");
    expect_contains(run_output(), "South wins by arsenal destruction");
    ck_assert_int_eq(run_count(run_output(), "M45 46l"), 0);
    expect_contains(run_output(), "<use href='#ruin' x='46' y='46'");
    RECORD("pass 0-1", 0, "svg", "-");
    expect_contains(run_output(), "South wins in turn 2");
    text_destroy(&game);
}

START_TEST(the_picture_in_the_manual_is_current) {
    Text picture = {0};
    ck_assert(file_read_text("docs/position.svg", MEBIBYTE, &picture, &(Error){{0}}));
    RECORD("", 0, "svg", "docs/example.pgn", "--turn", "18");
    ck_assert_msg(!strcmp(run_output(), picture.bytes), "run the svg command of docs/record.md");
    text_destroy(&picture);
}

START_TEST(names_and_comments_stay_text) {
    RECORD("pass {<evil>&#1;} (4H4J {</script><evil>})", 0, _i ? "html" : "svg", "-",
           "--tag=White=<evil a='\"'>&\xff", "--tag=Event=<evil>");
    ck_assert_int_eq(run_count(run_output(), "<evil") + run_count(run_output(), "\x01") +
                         run_count(run_output(), "\xff"),
                     0);
    expect_contains(run_output(), _i ? "\\u003cevil a=" : "&#60;evil a=&#39;&#34;&#39;&#62;&#38;");
    ck_assert_int_eq(run_count(run_output(), "</script>"), 2 * _i);
}

START_TEST(a_page_has_the_games_before_a_bad_one) {
    RECORD("[White \"Ney\"] *\n[White \"Soult\"] *\n[White \"Murat\"] 1A2A *", 0, "html", "-");
    expect_contains(run_errors(), "the page ends before game 3");
    ck_assert(strstr(run_output(), "Ney") && strstr(run_output(), "Soult") &&
              !strstr(run_output(), "Murat"));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("svg and html");
    TCase *tests = run_create_case(suite);
    tcase_add_test(tests, svg_draws_the_chosen_position_with_its_lines);
    tcase_add_test(tests, the_picture_in_the_manual_is_current);
    tcase_add_loop_test(tests, names_and_comments_stay_text, 0, 2);
    tcase_add_test(tests, a_page_has_the_games_before_a_bad_one);
    return suite;
}
