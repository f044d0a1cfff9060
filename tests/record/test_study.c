#include "src/notation/kfen.h"
#include "src/platform/file.h"
#include "tests/record/run.h"

#define FAKE BUILD_FOLDER "/tests/fake-engine"

/* Each side has one arsenal, with an enemy next to it: the first to step on it wins. North's cannon
 * is on no line. */
static Text race(const char *turns) {
    Setup setup = {.turn = turn_state_begin(NORTH, 1)};
    setup.cells[square_at(0, 0)].terrain = TERRAIN_NORTH_ARSENAL;
    setup.cells[square_at(0, 10)].terrain = TERRAIN_SOUTH_ARSENAL;
    setup.cells[square_at(9, 9)] = (Cell){TERRAIN_PLAIN, true, NORTH, RELAY};
    setup.cells[square_at(1, 9)] = (Cell){TERRAIN_PLAIN, true, NORTH, INFANTRY};
    setup.cells[square_at(18, 23)] = (Cell){TERRAIN_PLAIN, true, NORTH, CANNON};
    setup.cells[square_at(0, 1)] = (Cell){TERRAIN_PLAIN, true, SOUTH, INFANTRY};
    Game *game = game_create(&setup, rules_of_preset(PRESET_STANDARD));
    Text text = {0};
    text_append(&text, "[FEN \"");
    kfen_write(&text, game_position(game));
    text_printf(&text, "\"]\n%s\n", turns);
    game_destroy(game);
    return text;
}

static int count(const char *text, const char *part) {
    int found = 0;
    for (; (text = strstr(text, part)); text++)
        found++;
    return found;
}

START_TEST(annotate_flags_a_planted_blunder) {
    Text game = race("1. pass {0.250s} {asleep} 2. 2A1A 0-1");
    for (int pass = 0; pass < 2; pass++) {
        RECORD(pass ? run_output() : game.bytes, 0, "annotate", "-", "--nodes=2000");
        expect_contains(run_output(), "1. pass $4 {-M1");
        expect_contains(run_output(), " 0.250s} {asleep}");
        expect_contains(run_output(), "10B11A {+M1})");
        expect_contains(run_output(), "2. 2A1A {+M1}");
        ck_assert_int_eq(count(run_output(), "$"), 1);
        ck_assert_int_eq(count(run_output(), "(1. "), 1);
        expect_contains(run_errors(), "2/2 turns");
        expect_contains(run_errors(), "1 blunder, 0 mistakes");
    }
    RECORD(run_output(), 0, "check", "-");
    text_destroy(&game);
}

START_TEST(a_result_must_fit_the_board) {
    Text game = race("1. 10B11A 0-1");
    RECORD(game.bytes, 1, "check", "-");
    expect_contains(run_output(), "ends 1-0 by arsenal_destruction");
    text_destroy(&game);
}

static const char *const BAD_ENGINES[][2] = {{"--engine=no-such-engine", "cannot start"},
                                             {"--engine=" FAKE " --fault=die", "signal 9"},
                                             {"--engine=" FAKE " --fault=hang", "--timeout"},
                                             {"--engine=" FAKE " --fault=error", "rather not"}};

START_TEST(an_engine_at_fault_is_named) {
    RECORD("", 2, "annotate", scratch_write("game", span_of("pass")).text, BAD_ENGINES[_i][0],
           _i == 2 ? "--timeout=1" : "--quiet");
    expect_contains(run_errors(), BAD_ENGINES[_i][1]);
    ck_assert_str_eq(run_output(), "");
}

START_TEST(an_engine_that_dies_is_started_again) {
    RECORD("pass pass", 0, "annotate", "-", "--engine", (FAKE " --fault=die --at=3"));
    expect_contains(run_output(), "2. pass {");
}

START_TEST(an_engine_may_give_one_action_at_a_time) {
    RECORD("pass pass", 0, "annotate", "-", "--engine", (FAKE " --one-action"), "--quiet");
    expect_contains(run_output(), "2. pass {");
    ck_assert_str_eq(run_errors(), "");
}

START_TEST(svg_draws_the_chosen_position_with_its_lines) {
    Text game = race("1. pass 2. 2A1A 0-1");
    RECORD(game.bytes, 0, "svg", "-", "--turn=1");
    expect_contains(run_output(), "Turn 2, South to move");
    expect_contains(run_output(), "M45 46l0 608");                        /* from 1A to 1T */
    expect_contains(run_output(), "<use href='#u020' x='782' y='622'/>"); /* offline, on 24S */
    RECORD(game.bytes, 0, "svg", "-");
    expect_contains(run_output(), "South wins by arsenal destruction");
    ck_assert_int_eq(count(run_output(), "M45 46l"), 0);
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
    ck_assert_int_eq(count(run_output(), "<evil") + count(run_output(), "\x01") +
                         count(run_output(), "\xff"),
                     0);
    expect_contains(run_output(), "&#60;evil a=&#39;&#34;&#39;&#62;&#38;");
    ck_assert_int_eq(count(run_output(), "</script>"), _i);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("annotate, svg and html");
    TCase *tests = run_create_case(suite);
    tcase_add_test(tests, annotate_flags_a_planted_blunder);
    tcase_add_test(tests, a_result_must_fit_the_board);
    tcase_add_loop_test(tests, an_engine_at_fault_is_named, 0, CASES(BAD_ENGINES));
    tcase_add_test(tests, an_engine_that_dies_is_started_again);
    tcase_add_test(tests, an_engine_may_give_one_action_at_a_time);
    tcase_add_test(tests, svg_draws_the_chosen_position_with_its_lines);
    tcase_add_test(tests, the_picture_in_the_manual_is_current);
    tcase_add_loop_test(tests, names_and_comments_stay_text, 0, 2);
    return suite;
}
