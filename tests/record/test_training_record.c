/* Training games, read as any other games. */
#include "src/book/deployment.h"
#include "src/notation/notation.h"
#include "src/platform/file.h"
#include "src/record/io/reader.h"
#include "src/record/training_games.h"
#include "tests/record/run.h"

#define STORED "tests/record/version1.games"

static PlayedGame short_game(void) {
    PlayedGame game = {.kind = GAME_SIEGE, .count = 3};
    Game *start = deployment_start_game((RuleChoice){0});
    position_describe(game_position(start), &game.start);
    game_destroy(start);
    game.rules = rules_of_choice((RuleChoice){PRESET_DEBORD, .forced_off = 1 << RULE_NETWORKS});
    Action move;
    ck_assert(notation_read_action(span_of("6I6J"), &move, &(Error){{0}}));
    game.turns[0] = (PlayedTurn){.plan = plan_with(plan_empty(), move), .score = -125};
    game.turns[1] = (PlayedTurn){.plan = plan_empty(), .explored = true, .pressing = true};
    game.turns[2] = (PlayedTurn){.plan = plan_empty(), .score = -30996};
    return game;
}

START_TEST(a_game_has_its_rules_scores_and_result) {
    PlayedGame game = short_game();
    Text bytes = {0};
    games_write(&bytes, &game);
    run_process(text_span(&bytes), 0, PROCESS_START(PROGRAM, "convert", "-"));
    expect_contains(run_output(), "[Event \"Self-play siege\"]");
    expect_contains(run_output(), "[Rules \"debord\"]\n[HouseRules \"networks=off\"]");
    expect_contains(run_output(), "[Termination \"adjudication\"]");
    expect_contains(
        run_output(),
        "\n1. 6I6J,pass {-0.50} 2. pass {+0.00} {explored} {pressing} 3. pass {-M2} 0-1");
    text_destroy(&bytes);
}

START_TEST(the_first_version_reads_whole_and_is_not_saved_over) {
    RECORD("", 0, "check", STORED);
    expect_contains(run_output(), "2 games, 20 turns");
    RECORD("", 0, "convert", STORED);
    expect_contains(run_output(), "1. 22H23J,22I20K,pass {+1.55} 2.");
    expect_contains(run_output(), "14. 3F1D {+M1} 0-1");
    Text bytes = {0};
    ck_assert(file_read_bytes(STORED, MEBIBYTE, &bytes, &(Error){{0}}));
    ScratchPath path = scratch_write("a.games", text_span(&bytes));
    RECORD("", 2, "convert", path.text, "-o", path.text);
    expect_contains(run_errors(), "training games, which would be lost");
    text_destroy(&bytes);
}

static const char *const FAULTS[] = {"damaged", "illegal action 6I8I", "both sides",
                                     "Invalid KFEN"};

START_TEST(a_bad_game_is_named_and_the_next_is_read) {
    enum { GOOD_GAMES = 500 }; /* more than one read of the file brings */
    PlayedGame good = short_game();
    PlayedGame bad = good;
    Plan *plan = &bad.turns[0].plan;
    if (_i == 1)
        plan->moves[0].to = (Square)(plan->moves[0].from + 2);
    if (_i == 2)
        *plan = plan_with(*plan, action_move(square_at(10, 18), square_at(9, 16)));
    if (_i == 3)
        bad.start.cells[plan->moves[0].from].terrain = TERRAIN_SOUTH_ARSENAL;
    Text bytes = {0};
    games_write(&bytes, &bad);
    bytes.length -= _i ? 0 : 9;
    for (int game = 0; game < GOOD_GAMES; game++)
        games_write(&bytes, &good);
    Error error;
    RecordReader *reader = record_reader_open_file(scratch_write("b.games", text_span(&bytes)).text,
                                                   (ReadOptions){0}, &error);
    for (int game = 0; game <= GOOD_GAMES + 1; game++) {
        GameRecord record = {0};
        ck_assert_int_eq(record_reader_next(reader, &record, &error), !game ? READ_BAD_GAME
                                                                      : game <= GOOD_GAMES
                                                                          ? READ_GAME
                                                                          : READ_END);
        if (!game)
            expect_contains(error.message, FAULTS[_i]);
        record_destroy(&record);
    }
    record_reader_close(reader);
    text_destroy(&bytes);
}

START_TEST(a_title_may_start_with_the_magic_word) {
    RECORD("MGAM club night\npass\n", 0, "check", "-");
    expect_contains(run_output(), "1 game, 1 turn");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("training records");
    TCase *tests = run_create_case(suite);
    tcase_add_test(tests, a_game_has_its_rules_scores_and_result);
    tcase_add_test(tests, the_first_version_reads_whole_and_is_not_saved_over);
    tcase_add_loop_test(tests, a_bad_game_is_named_and_the_next_is_read, 0, CASES(FAULTS));
    tcase_add_test(tests, a_title_may_start_with_the_magic_word);
    return suite;
}
