#include "src/base/utf8.h"
#include "src/platform/file.h"
#include "tests/record/run.h"

#include <jansson.h>

static const char GAME[] = "[White \"Bessières\"]\n[Black \"Soult\"]\n[Date \"2026.01.31\"]\n\n"
                           "1. 4H4J,3H3J,pass {first\nline} (1. pass) 2. 19K17J,pass $1 1-0\n";
static const char LIST[] = "4H4J 3H3J pass 19K17J pass\n";

static void expect_file(const char *name, const char *contents) {
    Text text = {0};
    ck_assert(file_read_text(scratch_path(name).text, MEBIBYTE, &text, &(Error){{0}}));
    ck_assert_str_eq(text_string(&text), contents);
    text_destroy(&text);
}

START_TEST(a_game_passes_through_a_document) {
    RECORD(GAME, 0, "convert", "-", "--to", "kfen", "--tag", "Event=A = B", "--rules=debord");
    expect_contains(run_errors(), "comments, glyphs, variations");
    expect_contains(run_output(), "NORTH_WINS");
    RECORD(run_output(), 0, "convert", "-");
    ck_assert_str_eq(run_errors(), "");
    expect_contains(run_output(), "[Event \"A = B\"]\n[Site \"?\"]\n[Date \"2026.01.31\"]");
    expect_contains(run_output(), "[White \"Bessières\"]");
    expect_contains(run_output(), "[Rules \"debord\"]");
    expect_contains(run_output(), "\n1. 4H4J,3H3J,pass 2. 19K17J,pass 1-0\n");
}

START_TEST(lists_hold_one_game_or_many) {
    RECORD("My game\n\n4h4j,3H3J # left wing\npass\n19K17J\xc2\xa0pass", 0, "convert", "-",
           "--to=moves");
    ck_assert_str_eq(run_output(), LIST);
    expect_contains(run_errors(), "My game");
    RECORD("pass\nposition startpos moves 4H4J\nstartpos\n", 0, "convert", "-");
    RECORD(run_output(), 0, "convert", "-", "--to=moves");
    ck_assert_str_eq(run_output(), "startpos moves pass\nstartpos moves 4H4J\nstartpos\n");
    RECORD(run_output(), 2, "convert", "-", "--to=kfen");
    expect_contains(run_errors(), "--game");
    ck_assert_str_eq(run_output(), "");
}

START_TEST(a_game_is_cut_after_a_turn) {
    RECORD(GAME, 0, "convert", "-", "--turn=1");
    expect_contains(run_output(), "[Result \"*\"]");
    expect_contains(run_output(), "\n1. 4H4J,3H3J,pass {first&#10;line} (1. pass) *\n");
    RECORD(GAME, 0, "convert", "-", "--turn=1", "--to=position");
    expect_contains(run_output(), "/S/M/[]/2/[]\n");
    RECORD(GAME, 0, "convert", "-", "--turn=0", "--to=moves");
    ck_assert_str_eq(run_output(), "startpos\n");
    RECORD(GAME, 0, "convert", "-", "--turn=2");
    expect_contains(run_output(), "$1 1-0\n");
}

START_TEST(a_cut_history_is_announced) {
    RECORD(LIST, 0, "convert", "-", "--to=kfen");
    json_t *root = json_loads(run_output(), 0, NULL);
    json_object_del(root, "marengo");
    if (_i)
        json_array_remove(json_object_get(root, "turn_history"), 0);
    else
        json_object_set_new(
            json_array_get(json_object_get(root, "turn_history"), 0), "attack",
            json_pack("{s:{s:i,s:i},s:s}", "target", "row", 0, "col", 0, "outcome", "CAPTURE"));
    char *edited = json_dumps(root, 0);
    RECORD(edited, 0, "convert", "-");
    expect_contains(run_errors(), "only the tail of the history is kept, from turn 2");
    expect_contains(run_output(), "\n2. 19K17J,pass *\n");
    free(edited);
    json_decref(root);
}

static const struct {
    int32_t mark;
    int width, low_byte; /* a width of 0 is UTF-8 */
    const char *ending;
} SAVED[] = {{0xfeff, 0, 0, "\r\n"}, {0, 0, 0, "\r"},      {0, 1, 0, "\r\n"},
             {0xfeff, 2, 0, "\r\n"}, {0xfeff, 2, 1, "\n"}, {0xfeff, 4, 0, "\n"},
             {0, 2, 0, "\n"}};

static void put(Text *text, int32_t code, int form) {
    char unit[4] = {0};
    unit[SAVED[form].low_byte] = (char)code;
    unit[!SAVED[form].low_byte] = (char)(code >> 8);
    if (SAVED[form].width)
        text_append_span(text, (Span){unit, (size_t)SAVED[form].width});
    else
        text_append(text, utf8_of_code(code).bytes);
}

/* Long enough that lines and characters straddle the reads. */
START_TEST(every_encoding_gives_the_same) {
    Text clean = {0};
    Text saved = {0};
    for (int copy = 0; copy < 600; copy++)
        text_append(&clean, GAME);
    if (SAVED[_i].mark)
        put(&saved, SAVED[_i].mark, _i);
    for (Span rest = text_span(&clean); rest.length;) {
        int32_t code = utf8_next(&rest);
        for (const char *ending = SAVED[_i].ending; code == '\n' && *ending; ending++)
            put(&saved, *ending, _i);
        if (code != '\n')
            put(&saved, code, _i);
    }
    RECORD(GAME, 0, "convert", "-");
    text_clear(&clean);
    for (int copy = 0; copy < 600; copy++)
        text_append(&clean, run_output());
    RECORD("", 0, "convert", scratch_write("partie é", text_span(&saved)).text);
    ck_assert(!strcmp(run_output(), clean.bytes));
    text_destroy(&clean);
    text_destroy(&saved);
}

START_TEST(games_come_out_before_the_input_ends) {
    Process *process = PROCESS_START(PROGRAM, "convert", "-");
    process_send(process, "%s%s", GAME, GAME);
    process_read_until(process, "1. 4H4J");
    run_process(span_of(""), 0, process);
}

START_TEST(a_file_is_replaced_whole_or_not_at_all) {
    ScratchPath path = scratch_write("old.moves", span_of("old"));
    int files = scratch_count();
    RECORD("pass\nstartpos moves pass\nstartpos moves 1A1B", 1, "convert", "-", "-o", path.text);
    expect_file("old.moves", "old");
    run_process(span_of(GAME), 2,
                PROCESS_START("sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh", PROGRAM, "convert",
                              "-", "--to=kfen", "-o", path.text));
    expect_contains(run_errors(), "File too large");
    expect_file("old.moves", "old");
    scratch_write("old.moves", span_of(GAME));
    RECORD("", 0, "convert", path.text, "--overwrite", "--output", path.text);
    expect_file("old.moves", LIST);
    ck_assert_int_eq(scratch_count(), files);
}

START_TEST(the_input_is_not_replaced_by_a_part_of_it) {
    ScratchPath path = scratch_write("games", span_of("pass *\n6I6J *\n"));
    RECORD("", 2, "annotate", path.text, "--game=2", "-o", path.text);
    expect_contains(run_errors(), "holds several games, which would be lost");
    RECORD("", 2, "svg", path.text, "-o", path.text);
    RECORD("", 2, "convert", path.text, "--to=position", "-o", path.text);
    expect_file("games", "pass *\n6I6J *\n");
    scratch_write("games", span_of("pass *\n"));
    RECORD("", 0, "convert", path.text, "--game=1", "--to=moves", "-o", path.text);
    expect_file("games", "pass\n");
}

START_TEST(check_names_each_bad_game) {
    RECORD("[White \"a\"]\n1. pass\n(1. 4H4T) *\n[Event \"\"]\n*\n[Event \"\"]\nx1A *", 1, "check",
           "-");
    expect_contains(run_output(),
                    "line 3: game 1 (a vs ?): variation at turn 1, turn 1: illegal action 4H4T");
    expect_contains(run_output(), "line 7: game 3: main line, turn 1: illegal action x1A");
    expect_contains(run_output(), "2 bad games of 3");
    RECORD(GAME, 0, "check", "-");
    ck_assert_str_eq(run_output(), "1 game, 3 turns, 1 variation: all legal\n");
}

START_TEST(a_match_passes_check_in_both_its_files) {
    Text pgn = {0};
    Text results = {0};
    const char *fake = BUILD_FOLDER "/tests/fake-engine";
    text_printf(&pgn, "file=%s", scratch_path("match.pgn").text);
    text_printf(&results, "file=%s", scratch_path("match.jsonl").text);
    run_process(span_of(""), 0,
                PROCESS_START((BUILD_FOLDER "/marengo-match"), fake, fake, "-rounds", "1",
                              "-repeat", "-each", "nodes=1", "-maxmoves", "8", "-pgnout", pgn.bytes,
                              "-results", results.bytes));
    RECORD("", 0, "check", scratch_path("match.pgn").text);
    expect_contains(run_output(), "2 games, 16 turns");
    RECORD("", 0, "convert", scratch_path("match.pgn").text);
    expect_file("match.pgn", run_output());
    RECORD("", 0, "convert", scratch_path("match.pgn").text, "--game=2");
    text_clear(&pgn);
    text_append(&pgn, strstr(run_output(), "]\n\n"));
    RECORD("", 0, "convert", scratch_path("match.jsonl").text, "--game=2");
    expect_contains(run_output(), pgn.bytes);
    expect_contains(run_output(), "[TurnLimit \"8\"]");
    text_destroy(&pgn);
    text_destroy(&results);
}

static const struct {
    const char *arguments[6], *message;
} TROUBLES[] = {{{PROGRAM}, "name a command"},
                {{PROGRAM, "check", "no/such.pgn"}, "No such file"},
                {{PROGRAM, "check", "docs"}, "Is a directory"},
                {{PROGRAM, "check", "-"}, "there is no game"},
                {{PROGRAM, "check", "LICENSE"}, "not PGN"},
                {{PROGRAM, "check", PROGRAM}, "binary"},
                {{PROGRAM, "check", "startpos", "--game=2"}, "has only 1 game"},
                {{PROGRAM, "check", "startpos", "--to=pgn"}, "check does not take --to"},
                {{PROGRAM, "convert", "startpos", "--to=xml"}, "pgn, kfen, moves and position"},
                {{PROGRAM, "convert", "startpos", "-o", "no/a.png"}, "not written as .png"},
                {{PROGRAM, "svg", "startpos", "-o", "no/a.PNG"}, "svg writes .svg, not .PNG"},
                {{PROGRAM, "html", "startpos", "-o", "no/a.pgn"}, "html writes .html"},
                {{PROGRAM, "annotate", "startpos", "-o", "no/a.kfen"}, "annotate writes .pgn"},
                {{PROGRAM, "convert", "startpos moves pass", "--turn=2"}, "has turns 1 to 1"},
                {{PROGRAM, "convert", "startpos", "--tag=a b=c"}, "KEY=VALUE"},
                {{PROGRAM, "convert", "startpos", "--tag=fen=c"}, "cannot be changed"},
                {{PROGRAM, "convert", "startpos", "-o", "no/such.pgn"}, "No such file"},
                {{PROGRAM, "svg", "startpos", "--turn=3"}, "has no turns"}};

START_TEST(trouble_has_a_message_and_status_2) {
    run_process(span_of(""), 2, process_start(TROUBLES[_i].arguments));
    expect_contains(run_errors(), TROUBLES[_i].message);
    ck_assert_str_eq(run_output(), "");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("convert and check");
    TCase *tests = run_create_case(suite);
    tcase_add_test(tests, a_game_passes_through_a_document);
    tcase_add_test(tests, lists_hold_one_game_or_many);
    tcase_add_test(tests, a_game_is_cut_after_a_turn);
    tcase_add_loop_test(tests, a_cut_history_is_announced, 0, 2);
    tcase_add_loop_test(tests, every_encoding_gives_the_same, 0, CASES(SAVED));
    tcase_add_test(tests, games_come_out_before_the_input_ends);
    tcase_add_test(tests, a_file_is_replaced_whole_or_not_at_all);
    tcase_add_test(tests, the_input_is_not_replaced_by_a_part_of_it);
    tcase_add_test(tests, check_names_each_bad_game);
    tcase_add_test(tests, a_match_passes_check_in_both_its_files);
    tcase_add_loop_test(tests, trouble_has_a_message_and_status_2, 0, CASES(TROUBLES));
    return suite;
}
