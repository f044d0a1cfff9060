/* The line reader and the parser, without an engine. */
#include "protocol/commands.h"
#include "protocol/parser.h"
#include "protocol/reader.h"
#include "tests/protocol/engine.h"

/* The lines of the input, fed `step` bytes at a time; each is followed by a bar. */
static void check_lines(Span input, size_t step, const char *expected) {
    CommandReader reader;
    reader_init(&reader);
    while (input.length) {
        Span chunk = {input.start, step < input.length ? step : input.length};
        input = span_after(input, chunk.length);
        reader_feed(&reader, chunk, false);
    }
    reader_feed(&reader, span_of(""), true);
    Text seen = {0};
    for (; reader.first; reader_pop(&reader))
        text_printf(&seen, "%.13s|", quote_span(span_trim(reader.first->command.line)).text);
    ck_assert_str_eq(text_string(&seen), expected);
    text_destroy(&seen);
    reader_destroy(&reader);
}

START_TEST(lines_do_not_depend_on_how_the_bytes_arrive) {
    check_lines(span_of("\xef\xbb\xbfuci\r\n\nd\r\nquit"), _i, "uci|d|quit|");
    check_lines(span_of("uci\n"), _i, "uci|");
}

START_TEST(the_longest_line_is_kept_and_a_longer_one_dropped) {
    Text input = {0};
    text_printf(&input, "%*s\r\n%*s\nuci\n%*s", MAX_LINE_LENGTH, "d", MAX_LINE_LENGTH + 1, "d",
                2 * MAX_LINE_LENGTH, "d");
    check_lines(text_span(&input), 100000, "d|Line too long|uci|Line too long|");
    text_destroy(&input);
}

START_TEST(the_queue_keeps_order_and_fills_up) {
    CommandReader reader;
    reader_init(&reader);
    reader_feed(&reader, span_of("castle\n"), false);
    Text line = {0};
    text_printf(&line, "%*s\n", MEBIBYTE, "kfen");
    while (reader_wants_input(&reader))
        reader_feed(&reader, text_span(&line), false);
    ck_assert_uint_eq(reader.last->number, 17);
    ck_assert_ptr_null(reader.first->command.syntax);
    reader_pop(&reader);
    ck_assert(command_is(&reader.first->command, "kfen"));
    reader_pop(&reader);
    ck_assert(reader_wants_input(&reader));
    reader_destroy(&reader);
    text_destroy(&line);
}

static Command parse(const char *line) {
    Command command;
    Error error = {{0}};
    ck_assert_msg(command_read(span_of(line), &command, &error), "%s: %s", line, error.message);
    return command;
}

static const struct {
    const char *line, *source, *moves;
} POSITIONS[] = {
    {"position startpos", "", ""},
    {" POSITION\tStartPos  MOVES 6i6j,PASS ", "", "6i6j,PASS"},
    {"position startpos moves", "", ""},
    {"position fen a/b moves x7H pass", "a/b", "x7H pass"},
    {"position kfen my  games/a game.kfen", "my  games/a game.kfen", ""},
    {"position kfen best moves.kfen moves pass", "best moves.kfen", "pass"},
    {"position kfen my moves here/a.kfen Moves pass", "my moves here/a.kfen", "pass"},
    {"position kfen \"my moves pass\" moves pass", "my moves pass", "pass"},
    {"position kfen 'Guy's game.kfen'", "Guy's game.kfen", ""},
};

START_TEST(position_splits_its_source_from_its_moves) {
    PositionArguments position = parse(POSITIONS[_i].line).position;
    ck_assert_str_eq(quote_span(position.source).text, POSITIONS[_i].source);
    ck_assert_str_eq(quote_span(position.moves).text, POSITIONS[_i].moves);
}

START_TEST(go_combines_its_limits) {
    GoArguments go = parse("go Depth 7 nodes 5000000000 movetime 30 movestogo 4 ponder").go;
    ck_assert_int_eq(go.limits.depth, 7);
    ck_assert_uint_eq(go.limits.nodes, 5000000000);
    ck_assert(go.limits.has_move_time && go.limits.move_time_ms == 30);
    ck_assert_int_eq(go.limits.turns_to_go, 4);
    ck_assert(go.ponder && !go.infinite);
}

START_TEST(each_clock_has_three_names) {
    static const char *const lines[] = {"go ntime 1 stime 2 ninc 3 sinc 4",
                                        "go wtime 1 btime 2 winc 3 binc 4",
                                        "go p1time 1 p2time 2 p1inc 3 p2inc 4"};
    GoArguments go = parse(lines[_i]).go;
    ck_assert(go.has_clock[NORTH] && go.has_clock[SOUTH] && !go.infinite);
    ck_assert(go.clock_ms[NORTH] == 1 && go.clock_ms[SOUTH] == 2);
    ck_assert(go.increment_ms[NORTH] == 3 && go.increment_ms[SOUTH] == 4);
}

START_TEST(only_a_go_without_limits_is_endless) {
    ck_assert(parse("go").go.infinite);
    ck_assert(parse("go ponder").go.infinite);
    ck_assert(parse("go depth 2 infinite").go.infinite);
    ck_assert_int_eq(parse("go depth 0").go.limits.depth, 1);
    ck_assert_uint_eq(parse("go nodes 0").go.limits.nodes, 1);
    ck_assert(!parse("go movetime 0").go.infinite);
    ck_assert(!parse("go ntime -5").go.infinite);
}

START_TEST(option_names_and_values_hold_spaces) {
    ck_assert_int_eq(parse("setoption NAME clear \t HASH").option.id, OPTION_CLEAR_HASH);
    OptionSetting setting =
        parse("setoption name HouseRules VALUE networks=off, relays-support=on").option;
    ck_assert_uint_eq(setting.house.forced_off, 1U << RULE_NETWORKS);
    ck_assert_uint_eq(setting.house.forced_on, 1U << RULE_RELAYS_SUPPORT);
    ck_assert_int_eq(parse("setoption name rules value DEBORD").option.number, PRESET_DEBORD);
}

START_TEST(options_reach_the_search) {
    static const char *const lines[] = {
        "setoption name Threads value 3",      "setoption name MultiPV value 4",
        "setoption name Level value 5",        "setoption name Seed value 2147483647",
        "setoption name MoveOverhead value 8", "setoption name Simd value portable"};
    Options options = options_default((RuleChoice){0});
    ck_assert_int_eq(options_path(&options), simd_best());
    for (int index = 0; index < COUNT(lines); index++)
        options_apply(&options, parse(lines[index]).option);
    SearchSettings settings = options_search_settings(&options);
    ck_assert(settings.threads == 3 && settings.multi_pv == 4 && settings.level == 5);
    ck_assert(settings.seed == INT32_MAX && settings.overhead_ms == 8);
    ck_assert_int_eq(settings.path, SIMD_PORTABLE);
}

static const struct {
    const char *line, *opening;
} REFUSALS[] = {
    {"castle kingside", "Unknown command: castle"},
    {"isready now", "Invalid value: now (isready takes no arguments)"},
    {"debug", "Invalid value: <empty> (debug takes on or off)"},
    {"setoption Hash 5", "Invalid option: Hash 5 ("},
    {"setoption name", "Invalid option: <empty>"},
    {"setoption name Hash Size value 5", "Invalid option: Hash Size"},
    {"setoption name Hash", "Invalid value: <empty> (Hash takes a whole number from 1 to 65536)"},
    {"setoption name Hash value 0", "Invalid value: 0 ("},
    {"setoption name Hash value 1 2", "Invalid value: 1 2 ("},
    {"setoption name Hash value lots of it", "Invalid value: lots of it ("},
    {"setoption name Level value 11", "Invalid value: 11 ("},
    {"setoption name Ponder value 1", "Invalid value: 1 (Ponder takes false or true)"},
    {"setoption name Rules value chess", "Invalid value: chess (Rules takes standard, pykrieg or"},
    {"setoption name HouseRules value flying=on", "Invalid value: flying=on ("},
    {"position", "Invalid value: <empty> (position takes startpos, kfen, fen or setup)"},
    {"position kfen moves pass", "Invalid value: <empty> (kfen takes"},
    {"position startpos pass", "Invalid value: pass (the form is position"},
    {"go depth", "Invalid value: <empty> (depth takes"},
    {"go depth -1", "Invalid value: -1 ("},
    {"go nodes 99999999999999999999", "Invalid value: 99999999999999999999 ("},
    {"go movetime 1.5", "Invalid value: 1.5 ("},
    {"go quickly", "Invalid value: quickly ("},
    {"go perft 65", "Invalid value: 65 ("},
    {"go perft 2 depth 1", "Invalid value: depth ("},
    {"play pass\rstatus\r", "Invalid line: a bare carriage return"},
    {"play", "Invalid value: <empty> ("},
    {"undo -1", "Invalid value: -1 ("},
    {"lines", "Invalid value: <empty> (lines takes north or south)"},
    {"combat H4", "Invalid value: H4 ("},
    {"meta colour red", "Invalid value: colour ("},
    {"save \"\"", "Invalid value: <empty> ("},
    {"query p2turn", "Invalid value: p2turn ("},
};

START_TEST(a_refusal_names_its_cause) {
    Command command;
    Error error;
    ck_assert(!command_read(span_of(REFUSALS[_i].line), &command, &error));
    ASSERT_STARTS(error.message, REFUSALS[_i].opening);
}

START_TEST(a_nul_byte_cannot_shorten_a_path) {
    static const char line[] = "save a\0b";
    Command command;
    Error error;
    ck_assert(!command_read((Span){line, sizeof line - 1}, &command, &error));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol input");
    TCase *tests = tcase_create("input");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(tests, lines_do_not_depend_on_how_the_bytes_arrive, 1, 6);
    tcase_add_test(tests, the_longest_line_is_kept_and_a_longer_one_dropped);
    tcase_add_test(tests, the_queue_keeps_order_and_fills_up);
    tcase_add_loop_test(tests, position_splits_its_source_from_its_moves, 0, COUNT(POSITIONS));
    tcase_add_test(tests, go_combines_its_limits);
    tcase_add_loop_test(tests, each_clock_has_three_names, 0, 3);
    tcase_add_test(tests, only_a_go_without_limits_is_endless);
    tcase_add_test(tests, option_names_and_values_hold_spaces);
    tcase_add_test(tests, options_reach_the_search);
    tcase_add_loop_test(tests, a_refusal_names_its_cause, 0, COUNT(REFUSALS));
    tcase_add_test(tests, a_nul_byte_cannot_shorten_a_path);
    suite_add_tcase(suite, tests);
    return suite;
}
