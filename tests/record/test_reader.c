/* The one reader, on files as people really write them. */
#include "src/notation/kfen.h"
#include "src/record/document/document.h"
#include "src/record/io/reader.h"
#include "src/record/io/save.h"
#include "tests/notation/fixture.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static void hear(void *seen, const char *message) {
    text_printf(seen, "<%s> ", message);
}

static void describe(Text *seen, const GameRecord *record, const char *skirmish) {
    for (const Tag *tag = record->tags.items; tag < record->tags.items + record->tags.count;
         tag++) {
        bool usual = strstr("Result Variant FormatVersion SetUp", tag->name) ||
                     !strcmp(tag->value, "standard");
        if (!strcmp(tag->name, "FEN"))
            text_append(seen, strcmp(tag->value, skirmish) ? "" : "@ ");
        else if (!usual && tags_known(&record->tags, tag->name))
            text_printf(seen, "%s=%s ", tag->name, tag->value);
    }
    Text pgn = {0};
    ck_assert(record_write(&pgn, record, RECORD_PGN, &(Error){{0}}));
    for (Span rest = span_of(strstr(pgn.bytes, "]\n\n") + 1), line;
         span_next_word(&rest, "\n", &line);)
        text_printf(seen, "%.*s ", (int)line.length, line.start);
    text_destroy(&pgn);
}

/* All that is read from the input, on one line: notices, tags, turns and errors. In both, @ stands
 * for the KFEN string of a small position. */
static Text read_all(const char *input, ReadOptions options) {
    Line skirmish = fixture_board(SKIRMISH, "/N/M/[]/1/[]");
    Text text = {0};
    Text seen = {0};
    for (; *input; input++)
        text_append_span(&text, *input == '@' ? span_of(skirmish.text) : (Span){input, 1});
    options.notice = hear;
    options.context = &seen;
    Error error;
    RecordReader *reader = record_reader_of_text(text_span(&text), NULL, options, &error);
    for (ReadStatus status = READ_GAME; status < READ_END;) {
        GameRecord record = {0};
        status = reader ? record_reader_next(reader, &record, &error) : READ_FAILED;
        if (status == READ_GAME && record.game)
            describe(&seen, &record, skirmish.text);
        else if (status == READ_GAME)
            text_printf(&seen, "%zu turns ", variation_count(&record.main, ITEM_TURN));
        else if (status != READ_END)
            text_printf(&seen, "ERROR %s ", error.message);
        record_destroy(&record);
    }
    record_reader_close(reader);
    text_destroy(&text);
    seen.bytes[--seen.length] = '\0';
    return seen;
}

static const char *const SPELLINGS[][2] = {
    /* Actions. */
    {"6I6J; 4H4J;3H3J ; pass;\n", "1. 6I6J,4H4J,3H3J,pass *"},
    {";6I6J;pass\n;19K17J;", "1. 6I6J,pass 2. 19K17J *"},
    {"[Event \"\"]\n1. 6I6J; 4H4J; pass ; 3H3J was better\n; 19K17J\n*",
     "1. 6I6J,4H4J,pass {3H3J was better} {19K17J} *"},
    {"6i 6j pass\n19K-20J end\n4H–4J --\n", "1. 6I6J,pass 2. 19K20J,pass 3. 4H4J,pass *"},
    {"4h4j,3H3J # left wing\npass // slow\n19K17J\xc2\xa0pass",
     "1. 4H4J,3H3J,pass 2. 19K17J,pass *"},
    {"4H4J 19K17J", "1. 4H4J,pass 2. 19K17J *"},
    {"1.4h4j, 3H3J PASS!? 2...pass", "1. 4H4J,3H3J,pass $5 2. pass *"},
    {"1. 4H4J 2. {asleep} pass 3. 3H3J", "1. 4H4J,pass {asleep} 2. pass 3. 3H3J *"},
    {"1. 4H4J 2. 3H3J 3. pass", "1. 4H4J,3H3J,pass *"},
    {"North: 4H4J\nSouth: pass", "1. 4H4J,pass 2. pass *"},
    {"Turn,Actions\n1,\"4H4J,pass\"\n2,pass\n",
     "<skipped 1 line above the data: Turn,Actions> 1. 4H4J,pass 2. pass *"},
    {"| 1 | 4H | 4J |\n- pass\n* 19K17J", "1. 4H4J,pass 2. 19K17J *"},
    {"pass(4H4J(3H3J){a\nb})()(pass 0-1)*",
     "1. pass (1. 4H4J (1. 3H3J) {a&#10;b}) () (1. pass {0-1}) *"},
    {"1. (none)\n2 - no move\nTurn 3 – North: 6I‑6J, 4H => 4J skip",
     "1. pass 2. pass 3. 6I6J,4H4J,pass *"},
    {"[Event \"\"]\n6I6J; 4H4J?! pass; 19K17J $2 # hm\n; 18L16J! was better",
     "1. 6I6J,4H4J,pass $6 2. 19K17J $2 {18L16J! was better} *"},
    {"North passes the turn\npass turn 3: 6I6J\u2009end turn\u200b",
     "1. pass 2. pass 3. 6I6J,pass *"},
    {"@\n8J9J attack on 11J *\n@\n8J9J\nAttack: 11J", "@ 1. 8J9J,x11J * @ 1. 8J9J,x11J *"},
    /* Results. */
    {"pass 1-0 South resigns\npass North wins!\npass 0-1 (time)\npass Draw agreed",
     "1. pass {South resigns} 1-0 1. pass 1-0 1. pass {(time)} 0-1 1. pass {agreed} 1/2-1/2"},
    {"pass 1-0\n\nGame 2\n[White \"Ney\"]\n-- 0-1\nThanks!",
     "1. pass 1-0 White=Ney {Game 2} 1. pass {Thanks!} 0-1"},
    {"pass (1‑0)\npass\nResult: 0−1\npass =", "1. pass 1-0 1. pass 0-1 1. pass 1/2-1/2"},
    {"pass ½–½\npass 1 - 0\npass 0:1\npass 0,5-0,5 pass South resigns.",
     "1. pass 1/2-1/2 1. pass 1-0 1. pass 0-1 1. pass 1/2-1/2 1. pass 1-0"},
    {"[Result \"½-½\"] pass 1/2", "1. pass 1/2-1/2"},
    {"[TurnLimit \"1\"] pass", "TurnLimit=1 1. pass 1/2-1/2"},
    /* Tags. */
    {"; above\n[white \"a \"b\"\"]\n% skipped\npass {+1.00 1.5s} ½-½ {after}\n{below}",
     "white=a \"b\" {above} 1. pass {+1.00 1.500s} {after} {below} 1/2-1/2"},
    {"[North “Ney”]\n[Black: 'Soult']\n[Event Jena 1806]\n[KFEN \"@\"]\n*",
     "White=Ney Black=Soult Event=Jena 1806 @ *"},
    {"[Time-Control \"40\"]\n*", "Time-Control=40 *"},
    {"[A____________________z \"1\"]\n*", "A____________________z=1 *"},
    {"Rules: debord\nHouse rules: rides-zigzag=off\nResult: 0-1\n\npass",
     "Rules=debord HouseRules=rides-zigzag=off 1. pass 0-1"},
    {"Rule set\tdebord\nTurn limit,9,,\nResult 0-1\npass", "Rules=debord TurnLimit=9 1. pass 0-1"},
    {"[WhiteElo 2100]\n[House Rules \"networks=off\"]\n*",
     "WhiteElo=2100 HouseRules=networks=off *"},
    {"[White \"Zo\xeb\"]\n*", "<it is not UTF-8, so it is read as Windows-1252> White=Zoë *"},
    /* Other programs' scores. */
    {"pass {0.00/41 0.25s} pass {+1.50/42, 0.125s} pass {-0.3/7 12s, tl=3.2s} *",
     "1. pass {+0.00/41 0.250s} 2. pass {+1.50/42 0.125s} 3. pass {-0.30/7 12.000s} {tl=3.2s} *"},
    {"pass {#-2/9 80ms} pass {1.50} pass {+1.00, I think} pass {5s}",
     "1. pass {-M2/9 0.080s} 2. pass {1.50} 3. pass {+1.00, I think} 4. pass {5s} *"},
    {"pass {−0,35/12 3} pass {+0.35/12 1:03} pass {-35/9 80ms} pass {1/2} pass {+0.35 3}",
     "1. pass {-0.35/12 3.000s} 2. pass {+0.35/12 63.000s} 3. pass {-0.35/9 0.080s} 4. pass {1/2} "
     "5. pass {+0.35 3} *"},
    {"pass {+1.50/42,0.125s} pass {-1.50/9; 2s} pass {+0.10/3 0.5s n=100}",
     "1. pass {+1.50/42 0.125s} 2. pass {-1.50/9 2.000s} 3. pass {+0.10/3 0.500s} {n=100} *"},
    /* Positions. */
    {"startpos\u00a0moves\u00a06I6J *\nposition\u00a0kfen\u00a0@\u00a0moves\u00a08J9J *\n"
     "[White\u00a0\"M.\u00a0Ney\"]\n1.\u00a0pass\u00a01\u00a0-\u00a00",
     "1. 6I6J * @ 1. 8J9J * White=M.\u00a0Ney 1. pass 1-0"},
    {"Position: @\nfen=@", "@ * @ *"},
    {"@\nposition fen @ moves 8J9J\nx11J\nstartpos pass", "@ * @ 1. 8J9J,x11J * 1. pass *"},
    {"No. 1: @ 8J9J; a comment\n\"two\",\"@\",\n@ 138 17513\n@ bm 8J9J; id \"3\";",
     "@ Opening=No. 1 1. 8J9J {a comment} * @ Opening=two * @ {138 17513} * "
     "@ {bm 8J9J; id \"3\";} *"},
    {"[White \"Ney\"]\n@\n1. 8J9J\n2. pass", "White=Ney @ 1. 8J9J,pass 2. pass *"},
    {"@\n1. 8J9J 2. x9J", "@ 1. 8J9J,pass 2. x9J *"}};

START_TEST(other_spellings_come_out_in_the_usual_one) {
    Text seen = read_all(SPELLINGS[_i][0], (ReadOptions){0});
    ck_assert_str_eq(seen.bytes, SPELLINGS[_i][1]);
    text_destroy(&seen);
}

static const char *const FAULTS[][2] = {
    {"", "ERROR there is no game in it"},
    {"{only a comment}", "ERROR there is no game in it"},
    {"Dear Alice,\n", "ERROR not PGN, KFEN"},
    {"Ney opened 6I6J\npass", "line 1 has moves among other words"},
    {"6 I 6 J\n[Event \"\"]\npass", "line 1 has moves"},
    {"White \"Ney\"]\npass", "line 1 has a tag"},
    {"White \"Ney\"\npass", "line 1 has a tag"},
    {"[Événement \"Iéna\"]\npass", "line 1 has a tag"},
    {"An attack at 7H\npass", "line 1 has moves"},
    {"1. <pass> 2. <pass>\npass", "line 1 has moves"},
    {"6I6J pass; South replies 19K17J", "moves among the words after a semicolon"},
    {"pass 1-0\nNey opened 6I6J", "game 2: main line, turn 1: illegal action Ney"},
    {"pass 1-0\nRules: debord\npass", "game 2: main line, turn 1: illegal action Rules"},
    {"pass 1/2-1", "illegal action -1"},
    {"pass draw offered\npass", "illegal action draw"},
    {"pass North wins a unit\npass", "illegal action wins"},
    {"Setup: pump-house\npass", "a position goes in the FEN tag"},
    {"[\n{\"version\": 1}\n]", "a JSON array; a match's results have one object on each line"},
    {"6I/6J\npass", "line 1 has moves"},
    {"I6I6J\npass", "line 1 has moves"},
    {"61 6J pass\npass", "line 1 has moves"},
    {"６Ｉ６Ｊ pass\npass", "line 1 has moves"},
    {"pass = 2. pass", "illegal action ="},
    {"@ S M [] 2 []", "a KFEN has slashes between its fields"},
    {"I6 J6\npass", "illegal action I6: a letter-first"},
    {"6I6\npass", "illegal action 6I6"},
    {"6I6J; 4H4Jx; pass", "illegal action 4H4Jx"},
    {"6I-6J-6K", "illegal action 6I-6J-6K"},
    {"6I6J pass\nthe end", "line 2: game 1: main line, turn 2: illegal action the"},
    {"South: pass", "it is North's turn"},
    {"@ play 8J9J\n@",
     "illegal action play: an action is a move such as 6G7H, an attack such as x7H, or pass @ *"},
    {"@\nQ@\n@", "@ * ERROR line 2: game 2: Invalid KFEN: row A, column 1: unknown letter 'Q' @ *"},
    {"_________________________/\n@", "ERROR line 1: game 1: Invalid KFEN: it has 1 part;"},
    {"# title\n{\n\"kfen_version\": ", "invalid JSON at line 3"},
    {"[{\"a\": 1}]", "not a KFEN document"}};

START_TEST(what_cannot_be_read_is_named) {
    Text seen = read_all(FAULTS[_i][0], (ReadOptions){0});
    expect_contains(seen.bytes, FAULTS[_i][1]);
    text_destroy(&seen);
}

static const char *const UNCHECKED[][2] = {
    {"1A9A pass x3C\n2B2C pass\n@ moves 1A2A", "2 turns 1 turns 1 turns"},
    {"6I6J pass\n19K17J pass\n4H4J", "3 turns"},
    {"1. 6I6J pass\n2. pass", "2 turns"},
    {"[Event \"\"]\n6I6J pass\npass (1A9A) *", "2 turns"}};

START_TEST(unchecked_lists_may_be_illegal_and_a_game_a_line) {
    Text seen = read_all(UNCHECKED[_i][0], (ReadOptions){.unchecked = true, .game_per_line = true});
    ck_assert_str_eq(seen.bytes, UNCHECKED[_i][1]);
    text_destroy(&seen);
}

static GameRecord load(const char *source) {
    GameRecord record = {0};
    Error error;
    ck_assert_msg(record_load(source, (ReadOptions){0}, &record, &error), "%s", error.message);
    return record;
}

static void expect_refusal(const char *source, const char *reason) {
    GameRecord record = {0};
    Error error;
    ck_assert(!record_load(source, (ReadOptions){.fixed_rules = true}, &record, &error));
    expect_contains(error.message, reason);
    record_destroy(&record);
}

static const struct {
    const char *above, *between_rows, *below;
} LAYOUTS[] = {
    {"", "/", "/S/M/[]/4/[]"},
    {"\xef\xbb\xbf\r\n\r\n", "/\r\n  ", "/S/M/[]/4/[]\r\n\r\n"},
    {"\t", "\n\t", "\nS/M/[]/4/[]\n"},
    {"", "\n\n/", "\n/S\n/M\n/[]\n/4\n/[]"},
    {"My_game, 1/2 played\n# __________________________\n", "/\n// a row\n", "/S/M/[]/4/[]\n# end"},
    {"```text\n", "/", "/S/M/[]/4/[]\n```\n"},
    {"kfen ", "/", "/S/M/[]/4/[]\n"},
    {"[Saved game]\nDate: today\n{\"kfen_version\": \"1.0\", \"board_info\": {\"fen\": \"", "/",
     "\"},\r\n\"game_state\": {\"turn_number\": \"4\", \"current_player\": \"south\"}}"},
};

START_TEST(a_file_is_read_however_it_is_laid_out) {
    Line board = fixture_board(SKIRMISH, "");
    Text contents = {0};
    text_append(&contents, LAYOUTS[_i].above);
    Span row;
    for (Span rest = span_of(board.text); span_next_field(&rest, '/', &row);) {
        text_append_span(&contents, row);
        text_append(&contents, rest.start ? LAYOUTS[_i].between_rows : LAYOUTS[_i].below);
    }
    GameRecord loaded = load(scratch_write("a game.kfen", text_span(&contents)).text);
    fixture_expect(loaded.game, SKIRMISH, "/S/M/[]/4/[]", "");
    record_destroy(&loaded);
    text_destroy(&contents);
}

START_TEST(loading_takes_one_game_under_the_rules_in_force) {
    expect_refusal(scratch_write("two.pgn", span_of("pass *\npass *")).text,
                   "two.pgn: it holds more than one game");
    expect_refusal(scratch_write("one.pgn", span_of("[HouseRules \"relays-touch=off\"]\n*")).text,
                   "set Rules to standard and HouseRules to relays-touch=off");
}

START_TEST(a_string_is_told_from_a_path) {
    Line kfen = fixture_board(SKIRMISH, "/S/M/[]/4/[] moves pass");
    GameRecord record = load(kfen.text);
    fixture_expect(record.game, SKIRMISH, "/N/M/[]/5/[]", "pass");
    record_destroy(&record);
    kfen = fixture_board(SKIRMISH, "/S/M/[]/4/[]");
    expect_refusal(kfen.text + 1, "Invalid KFEN: row A has 24 squares");
    expect_refusal(kfen.text + COLUMNS + 1, "Invalid KFEN: it has 24 parts");
    expect_refusal("no-such-folder/my______game.kfen", "my______game.kfen: No such file");
    expect_refusal("my______game.kfen", "No such file");
    expect_refusal("my______game_of_the_year.kfen", "No such file");
    expect_refusal("", "expected a file or a KFEN string");
}

START_TEST(a_saved_game_loads_in_the_format_of_its_name) {
    static const char *const names[] = {"a.pgn", "a.KFEN", "a.moves", "a.fen", "a.txt"};
    GameRecord record = load("startpos moves 6I6J pass 15K14K");
    ScratchPath path = scratch_path(names[_i]);
    RecordFormat format = RECORD_PGN;
    Error error;
    ck_assert(record_format_of_path(path.text, &format, &error));
    ck_assert_int_eq(format, _i % 4);
    ck_assert(record_save(path.text, &record, format, (SaveOptions){0}, &error) == SAVE_DONE);
    GameRecord loaded = load(path.text);
    ck_assert(position_key(game_position(loaded.game)) == position_key(game_position(record.game)));
    if (format != RECORD_POSITION)
        fixture_expect_same(loaded.game, record.game);
    record_destroy(&loaded);
    record_destroy(&record);
}

START_TEST(a_game_too_large_to_load_is_not_saved) {
    GameRecord record = load("startpos");
    tags_printf(&record.tags, "GameName", "a%*s", DOCUMENT_SIZE_LIMIT, "");
    int files = scratch_count();
    Error error;
    ck_assert(record_save(scratch_path("huge").text, &record, RECORD_DOCUMENT, (SaveOptions){0},
                          &error) == SAVE_FAILED);
    expect_contains(error.message, "more than the 16 MiB");
    record_destroy(&record);
    record = load(fixture_board(SKIRMISH, "/S/M/[]/1000000000000000/[] moves pass").text);
    ck_assert(record_save(scratch_path("late").text, &record, RECORD_DOCUMENT, (SaveOptions){0},
                          &error) == SAVE_FAILED);
    expect_contains(error.message, "past turn 1000000000000000");
    ck_assert_int_eq(scratch_count(), files);
    record_destroy(&record);
}

/* Games are passed over unplayed, and their plainest lines unread. */
START_TEST(a_game_has_one_number_whether_those_before_are_read_or_skipped) {
    Span text = span_of("[Round \"1\"]\n1. pass\n2. pass {1-0}\n3. pass {and so\n4. pass\n1-0\n}\n"
                        "(3. 6I6J,pass\n4. pass\n(4. pass 0-1))\n4. pass $1\n5. pass *\n"
                        "[Round \"2\"]\n1. pass\n2. 1A1B,pass\n3. pass\n*\n"
                        "[Round \"3\"]\n1. pass\n2. pass\n"
                        "[Round \"4\"]\n1. pass\n2. pass 1-0 1. pass\n2. pass\n0-1\n"
                        "startpos moves pass\npass\n"
                        "[Round \"7\"]\n1. pass\n2. pass\n");
    Error error;
    SCOPED(RecordReader) *reader = record_reader_of_text(text, NULL, (ReadOptions){0}, &error);
    SCOPED(GameRecord) record = {0};
    for (int number = 1; number <= 8; number++) {
        SCOPED(RecordReader) *skipper = record_reader_of_text(text, NULL, (ReadOptions){0}, &error);
        record_reader_seek(skipper, number);
        ReadStatus expected = number == 2 ? READ_BAD_GAME : number == 8 ? READ_END : READ_GAME;
        ck_assert_int_eq(record_reader_next(reader, &record, &error), expected);
        ck_assert_int_eq(record_reader_next(skipper, &record, &error), expected);
        ck_assert_uint_eq(skipper->first_line, reader->first_line);
    }
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("reader");
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, other_spellings_come_out_in_the_usual_one, 0, CASES(SPELLINGS));
    tcase_add_loop_test(tests, what_cannot_be_read_is_named, 0, CASES(FAULTS));
    tcase_add_loop_test(tests, unchecked_lists_may_be_illegal_and_a_game_a_line, 0,
                        CASES(UNCHECKED));
    tcase_add_loop_test(tests, a_file_is_read_however_it_is_laid_out, 0, CASES(LAYOUTS));
    tcase_add_test(tests, loading_takes_one_game_under_the_rules_in_force);
    tcase_add_test(tests, a_string_is_told_from_a_path);
    tcase_add_test(tests, a_game_has_one_number_whether_those_before_are_read_or_skipped);
    tcase_add_loop_test(tests, a_saved_game_loads_in_the_format_of_its_name, 0, 5);
    tcase_add_test(tests, a_game_too_large_to_load_is_not_saved);
    Suite *suite = suite_create("reader");
    suite_add_tcase(suite, tests);
    return suite;
}
