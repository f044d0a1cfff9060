#include "src/notation/kfen.h"
#include "src/platform/file.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#define TERRAIN "1A=A{R} 2A=(I) 3A=[K] 4A=mpf 25T=a{x} 24T=(w) 23T=[c] 5A= 6A="

static Game *read_valid(Span text, Rules rules) {
    Error error;
    Game *game = kfen_read(text, rules, &error);
    ck_assert_msg(game, "%s", error.message);
    return game;
}

static void expect_refusal(const char *text, Preset preset, const char *reason) {
    Error error;
    ck_assert_ptr_null(kfen_read(span_of(text), rules_of_preset(preset), &error));
    expect_contains(error.message, reason);
}

START_TEST(each_form_of_square_has_its_meaning) {
    static const Cell expected[] = {
        {TERRAIN_NORTH_ARSENAL, true, NORTH, RELAY},
        {TERRAIN_PASS, true, NORTH, INFANTRY},
        {TERRAIN_FORTRESS, true, NORTH, CANNON},
        {.terrain = TERRAIN_MOUNTAIN},
        {.terrain = TERRAIN_PASS},
        {.terrain = TERRAIN_FORTRESS},
        {.terrain = TERRAIN_PLAIN},
    };
    Setup setup;
    Error error;
    ck_assert(kfen_read_rows(span_of(fixture_board(TERRAIN, "").text), 0, &setup, &error));
    ck_assert_mem_eq(setup.cells, expected, sizeof expected);
    Cell last = {TERRAIN_SOUTH_ARSENAL, true, SOUTH, SWIFT_RELAY};
    ck_assert_mem_eq(&setup.cells[SQUARES - 1], &last, sizeof last);
}

/* With no `written`, the fields are written as they were read. */
static const struct {
    Preset preset;
    const char *squares, *fields, *written;
} FORMS[] = {
    {PRESET_STANDARD, TERRAIN, "", "/N/M/[]/1/[]"},
    {PRESET_STANDARD, SKIRMISH, "/", "/N/M/[]/1/[]"},
    {PRESET_STANDARD, SKIRMISH, "/N/M/[(8H,10J)]/9/[]/", "/N/M/[(8H,10J)]/9/[]"},
    {PRESET_STANDARD, SKIRMISH, "/n/m/[ (8j, 10j) , (7j,8j) ]/09/[ ] ",
     "/N/M/[(8J,10J),(7J,8J)]/9/[]"},
    {PRESET_STANDARD, SKIRMISH, "/S/B/pass/1000000000000000/[]", NULL},
    {PRESET_STANDARD, SKIRMISH, "/S/B/[]/4/[]", "/S/B/pass/4/[]"},
    {PRESET_STANDARD, SKIRMISH, "/S/M/[]/4/[9,10]", NULL},
    {PRESET_STANDARD, SKIRMISH, "/N/B/12J/3/[]", "/S/M/[]/4/[]"},
    {PRESET_STANDARD, SKIRMISH, "/N/B/11J/3/[9,10]", "/S/M/[]/4/[9,10]"},
    {PRESET_STANDARD, SKIRMISH, "/N/B/pass/3/[9,10]", "/S/M/[]/4/[9,10]"},
    {PRESET_STANDARD, SKIRMISH, "/N/M/[(7J,8J)]/3/[9,10]", "/S/M/[]/4/[9,10]"},
    {PRESET_STANDARD, "1B=IIIII 2B= 3B= 4B= 5B=",
     "/N/M/[(1A,1B),(2A,2B),(3A,3B),(4A,4B),(5A,5B)]/1/[]", "/N/B/pass/1/[]"},
    {PRESET_DEBORD, SKIRMISH, "/N/M/[(7J,8J)]/3/[]/spent", NULL},
    {PRESET_DEBORD, SKIRMISH, "/N/M/[(7J,8J)]/3/[]/retreated=8J", NULL},
    {PRESET_DEBORD, SKIRMISH, "/N/B/pass/3/[]/RETREATED=8j,Spent",
     "/N/B/pass/3/[]/spent,retreated=8J"},
    {PRESET_DEBORD, "1A=a{R}", "/N/M/[]/1/[]", NULL},
};

START_TEST(every_form_is_read) {
    Line text = fixture_board(FORMS[_i].squares, FORMS[_i].fields);
    Game *game = read_valid(span_of(text.text), rules_of_preset(FORMS[_i].preset));
    fixture_expect(game, FORMS[_i].squares,
                   FORMS[_i].written ? FORMS[_i].written : FORMS[_i].fields, "");
    game_destroy(game);
}

static const struct {
    const char *fields, *squares, *written, *steps;
} SHORT_FORMS[] = {
    {"/S/M/[]", SKIRMISH, "/S/M/[]/1/[]", ""},
    {"/N/M/[,(H10,I10),,(j10,j11),]", "1J=A 9J=I 10K=C 11J=i 25J=a 24J=i",
     "/N/M/[(8J,9J),(10J,10K)]/1/[]", "8J9J 10J10K"},
    {"/N/B/K10", SKIRMISH, "/S/M/[]/2/[9,10]", "x11J"},
    {"/N/B/pass", SKIRMISH, "/S/M/[]/2/[]", "pass"},
    {"/N/B/[]", SKIRMISH, "/N/B/pass/1/[]", ""},
};

START_TEST(the_actions_of_23_parts_are_played) {
    Line text = fixture_board(SKIRMISH, SHORT_FORMS[_i].fields);
    Game *game = read_valid(span_of(text.text), rules_of_preset(PRESET_STANDARD));
    fixture_expect(game, SHORT_FORMS[_i].squares, SHORT_FORMS[_i].written, SHORT_FORMS[_i].steps);
    game_destroy(game);
}

START_TEST(a_unit_that_cannot_retreat_is_destroyed_on_loading) {
    Line text = fixture_board(SKIRMISH " 1T=i", "/S/M/[]/2/[19,0]");
    Game *game = read_valid(span_of(text.text), rules_of_preset(PRESET_STANDARD));
    fixture_expect(game, SKIRMISH, "/S/M/[]/2/[]", "");
    game_destroy(game);
}

static const char *const BAD_BOARDS[][2] = {
    {"3C=", "row C has 24 squares, not 25"},
    {"3C=__", "row C has more than 25 squares"},
    {"7H=Q", "row H, column 7: unknown letter 'Q'"},
    {"7H=é", "row H, column 7: unknown character U+00E9"},
    {"7H=\x1b", "row H, column 7: unknown character U+001B"},
    {"7H=\xff", "row H, column 7: unknown byte 0xFF"},
    {"7H=(I]", "row H, column 7: '(I]' is not a unit in brackets"},
    {"25H=A{", "row H, column 25: 'A{' is not a unit in brackets"},
    {"7H=[m]", "row H, column 7: '[m]'"},
    {"7H=a{I}", "row H, column 7: a troop stands on an enemy arsenal"},
    {"7H=A{r}", "row H, column 7: a troop stands on an enemy arsenal"},
    {"1A=A 2A=A 3A=A 4A=A 5A=A 6A=A 7A=A 8A=A 9A=A",
     "row A, column 9: North has more than 8 arsenals"},
    {"25T=_/_", "it has 21 parts"},
};

START_TEST(a_bad_board_is_refused_with_its_place) {
    expect_refusal(fixture_board(BAD_BOARDS[_i][0], "").text, PRESET_STANDARD, BAD_BOARDS[_i][1]);
}

START_TEST(an_army_has_at_most_32_units) {
    Line text = fixture_board("", "");
    memset(text.text, 'i', COLUMNS);
    memset(text.text + COLUMNS + 1, 'c', MAX_UNITS - COLUMNS);
    game_destroy(read_valid(span_of(text.text), 0));
    text.text[MAX_UNITS + 1] = 'r';
    expect_refusal(text.text, PRESET_STANDARD, "row B, column 8: South has more than 32 units");
}

static const char *const BAD_FIELDS[][2] = {
    {"/N/M/[]/1", "it has 24 parts"},
    {"/N/M/[]/1/[]/spent/more", "it has 27 parts"},
    {"/W/M/[]/1/[]", "side 'W': expected N or S"},
    {"/N//[]/1/[]", "phase '': expected M or B"},
    {"/N/M/pass/1/[]", "actions 'pass': phase M takes a list"},
    {"/N/M/[(7J,8J)/1/[]", "phase M takes a list"},
    {"/N/B/[(7J,8J)]/1/[]", "phase B takes pass or a square"},
    {"/N/B/10J/1/[]", "the attacker's own unit"},
    {"/N/M/[(J7,J8)]/1/[]", "letter-first"},
    {"/N/M/[(1A,1B),(2A,2B),(3A,3B),(4A,4B),(5A,5B),(6A,6B)]/1/[]", "at most 5 moves"},
    {"/N/M/[(8J,9J)]/1/[]", "the move (8J,9J) contradicts the board: no unit of the side"},
    {"/N/M/[(12J,11J)]/1/[]", "no unit of the side to move"},
    {"/N/M/[(11J,10J)]/1/[]", "a unit still stands at its start"},
    {"/N/M/[(8J,8J)]/1/[]", "a unit still stands at its start"},
    {"/N/M/[(6J,8J)]/1/[]", "too long"},
    {"/N/M/[(8K,8J)]/1/[]", "starts on a mountain"},
    {"/N/M/[(8I,8J)]/1/[]", "starts on an enemy arsenal"},
    {"/N/M/[(6J,7J),(7J,8J)]/1/[]", "moves twice"},
    {"/N/M/[(7J,8J),(7K,8J)]/1/[]", "contradicts the board"},
    {"/N/M/[]/0/[]", "turn number '0'"},
    {"/N/M/[]/99999999999999999999/[]", "turn number '9"},
    {"/N/M/[]/1/7H", "retreats '7H': expected [] or [row,col]"},
    {"/N/M/[]/1/[20,0]", "off the board"},
    {"/N/M/[]/1/[0,0]", "no unit stands on 1A"},
    {"/N/M/[]/1/[9,7,9,9]", "more than one retreat"},
    {"/N/M/[]/1/[(9,7),(9,9)]", "more than one retreat"},
    {"/N/M/[(7J,8J)]/1/[9,9]", "10J cannot owe a retreat: its side has already moved"},
    {"/N/B/pass/1/[9,9]", "its side is in its battle phase"},
    {"/N/B/11J/1/[9,9]", "its side is in its battle phase"},
    {"/N/B/pass/1/[]/spent", "extras 'spent': rules with arsenal-ends-turn=on have no use"},
    {"/N/B/pass/1/[]/retreated=8J", "rules with retreater-attacks=on have no use"},
    {"/N/B/pass/1/[]/tired", "the extras are"},
    {"/N/M/[(8J,9J)]", "squares go from A1 to Y20"},
    {"/N/B/A21", "squares go from A1 to Y20"},
    {"/N/M/[(H10,F10)]", "number 1 (8J6J) cannot be played: infantry moves one square"},
    {"/N/M/[(H10,I10),(K10,L10)]", "number 2 (11J12J) cannot be played: it is the other side's"},
    {"/N/M/[(H10,H9),(K10,L10)]", "the turn is over"},
};

START_TEST(a_bad_field_is_refused_by_name) {
    expect_refusal(fixture_board(SKIRMISH " 8K=m 8I=a", BAD_FIELDS[_i][0]).text, PRESET_STANDARD,
                   BAD_FIELDS[_i][1]);
}

static const char *const BAD_EXTRAS[][2] = {
    {"/N/M/[(7J,8J)]/1/[]/retreated=10J", "no unit that has moved"},
    {"/N/B/pass/1/[]/retreated=11J", "no unit that has moved"},
    {"/N/B/pass/1/[]/retreated=", "a square is"},
    {"/N/B/pass/1/[]/retreated=8J,retreated=10J", "given twice"},
    {"/N/M/[]/1/[9,9]/spent", "has already moved"},
};

START_TEST(extras_must_fit_the_turn) {
    expect_refusal(fixture_board(SKIRMISH, BAD_EXTRAS[_i][0]).text, PRESET_DEBORD,
                   BAD_EXTRAS[_i][1]);
}

START_TEST(random_positions_round_trip) {
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Rules rules = scene_rules(&random);
        Game *game = fixture_random_game(&random, rules, random_below(&random, 20));
        Line written = fixture_kfen(game_position(game));
        Game *read = read_valid(span_of(written.text), rules);
        Line rewritten = fixture_kfen(game_position(read));
        ck_assert_str_eq(rewritten.text, written.text);
        ck_assert_uint_eq(position_key(game_position(read)), position_key(game_position(game)));
        game_destroy(read);
        game_destroy(game);
    }
}

START_TEST(recorded_positions_are_written_as_they_were_read) {
    Text file = {0};
    Error error;
    ck_assert(file_read_text("data/positions.txt", MEBIBYTE, &file, &error));
    int count = 0;
    Span line;
    for (Span rest = text_span(&file); span_next_word(&rest, "\n", &line);) {
        if (line.start[0] == '#')
            continue;
        Game *game = read_valid(line, rules_of_preset(PRESET_STANDARD));
        Line written = fixture_kfen(game_position(game));
        ck_assert_uint_eq(strlen(written.text), line.length);
        ck_assert_mem_eq(written.text, line.start, line.length);
        game_destroy(game);
        count++;
    }
    ck_assert_int_gt(count, 100);
    text_destroy(&file);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("kfen");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, each_form_of_square_has_its_meaning);
    tcase_add_loop_test(tests, every_form_is_read, 0, CASES(FORMS));
    tcase_add_loop_test(tests, the_actions_of_23_parts_are_played, 0, CASES(SHORT_FORMS));
    tcase_add_test(tests, a_unit_that_cannot_retreat_is_destroyed_on_loading);
    tcase_add_loop_test(tests, a_bad_board_is_refused_with_its_place, 0, CASES(BAD_BOARDS));
    tcase_add_test(tests, an_army_has_at_most_32_units);
    tcase_add_loop_test(tests, a_bad_field_is_refused_by_name, 0, CASES(BAD_FIELDS));
    tcase_add_loop_test(tests, extras_must_fit_the_turn, 0, CASES(BAD_EXTRAS));
    tcase_add_test(tests, random_positions_round_trip);
    tcase_add_test(tests, recorded_positions_are_written_as_they_were_read);
    Suite *suite = suite_create("kfen");
    suite_add_tcase(suite, tests);
    return suite;
}
