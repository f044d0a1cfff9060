/* Self-play games, their files, and what is read from them. */
#include "search/score.h"
#include "src/book/book.h"
#include "src/platform/append_file.h"
#include "src/platform/file.h"
#include "tests/support/data_file.h"
#include "tests/support/suite.h"
#include "tests/training/sample_games.h"
#include "tools/train/branches.h"
#include "tools/train/calibrate.h"
#include "tools/train/players.h"
#include "tools/train/samples.h"

static Error error;
static PlayedGame game;

START_TEST(a_game_is_read_as_it_was_written) {
    ScratchPath path = sample_games_play(1, 0);
    ck_assert_int_eq(sample_games_read(path.text, &game, &error), 1);
    Text stored = {0};
    Text again = {0};
    ck_assert(file_read_bytes(path.text, 1 << 20, &stored, &error));
    games_write(&again, &game);
    ck_assert_uint_eq(again.length, stored.length);
    ck_assert_mem_eq(again.bytes, stored.bytes, stored.length);
    ck_assert_uint_lt(stored.length, 250 + 15 * game.count);
    text_destroy(&stored);
    text_destroy(&again);
}
END_TEST

START_TEST(branches_follow_their_game_and_are_short) {
    ScratchPath path = sample_games_play(1, 6);
    GameFiles *files = game_files_open((FileList){(char *[]){path.text}, 1}, 0);
    ck_assert(game_files_next(files, &game) && !game.branch);
    int branches = 0;
    for (; game_files_next(files, &game); branches++)
        ck_assert(game.branch && game.count > 0 && game.count <= BRANCH_TURNS);
    ck_assert(game_files_close(files, &error));
    ck_assert(branches > 0 && branches <= 6);
}
END_TEST

static void count_long_win(const Position *position, Span rest, void *wins) {
    (void)rest;
    Players players = {.searchers = {searcher_create(1), searcher_create(1)}};
    position_describe(position, &game.start);
    game.rules = position->rules;
    game.branch = true;
    players_play(&players, &game, 8);
    *(int *)wins += score_mate(game.turns[0].score) > 1;
    searcher_destroy(players.searchers[NORTH]);
    searcher_destroy(players.searchers[SOUTH]);
}

/* A search of eight nodes sees no further than its own turn. */
START_TEST(self_play_finds_wins_beyond_its_search) {
    int wins = 0;
    int positions = data_file_visit("data/forced_wins.txt", count_long_win, &wins);
    ck_assert_int_gt(wins, positions / 2);
}
END_TEST

static void pass_three_turns(void) {
    book_opening(1, 0, &game.start);
    game.rules = rules_of_preset(PRESET_STANDARD);
    for (game.count = 0; game.count < 3; game.count++)
        game.turns[game.count] = (PlayedTurn){plan_empty(), 0, false};
}

START_TEST(a_decided_score_is_the_target_whatever_follows) {
    static ValueSample values[MAX_GAME_TURNS];
    pass_three_turns();
    game.turns[1].score = (int16_t)score_win_in(2, 0);
    Scorer *scorer = scorer_create(net_shipped());
    ck_assert_int_eq(samples_of_values(&game, scorer, _i, values), 3);
    scorer_destroy(scorer);
    ck_assert_float_lt(values[0].target, -0.5F);
    ck_assert_float_gt(values[1].target, 0.99F);
    ck_assert_float_lt(fabsf(values[2].target), 0.5F);
}
END_TEST

/* Both sides pass, so only the side to move shows where a branch starts. */
START_TEST(only_a_swing_of_the_searchs_own_turns_gives_a_branch) {
    static PlayedGame branch;
    Random random = {1};
    pass_three_turns();
    ck_assert(!branch_choose(&game, &random, &branch));
    game.turns[2].score = 300;
    ck_assert(branch_choose(&game, &random, &branch));
    ck_assert_int_eq(branch.start.turn.side, game.start.turn.side);
    game.turns[1].explored = true;
    ck_assert(!branch_choose(&game, &random, &branch));
}
END_TEST

START_TEST(calibration_leaves_branches_out) {
    ScratchPath path = sample_games_play(1, 0);
    sample_games_read(path.text, &game, &error);
    game.branch = _i;
    Text bytes = {0};
    for (int copy = 0; copy < 40; copy++)
        games_write(&bytes, &game);
    path = scratch_write("copies.games", text_span(&bytes));
    text_destroy(&bytes);
    Net *net = net_create(&error);
    *net = *net_shipped();
    net->calibration.win_spread = 1;
    ck_assert(calibrate_net(net, (FileList){(char *[]){path.text}, 1}, &error));
    ck_assert_int_eq(net->calibration.win_spread == 1, game.branch);
    net_destroy(net);
}
END_TEST

START_TEST(a_torn_game_costs_only_itself) {
    ScratchPath path = sample_games_play(2, 0);
    AppendFile file;
    ck_assert(append_file_open(&file, path.text, &error));
    ck_assert(append_file_truncate(&file, append_file_size(&file) - 9, &error));
    append_file_close(&file);
    sample_games_play(1, 0);
    ck_assert_int_eq(sample_games_read(path.text, &game, &error), 2);
}
END_TEST

START_TEST(another_kind_of_file_is_refused) {
    char path[] = "LICENSE";
    ck_assert_int_eq(sample_games_read(path, &game, &error), -1);
    ck_assert_str_eq(error.message, "LICENSE: not a file of self-play games");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("self-play");
    TCase *cases = tcase_create("self-play");
    tcase_add_checked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, a_game_is_read_as_it_was_written);
    tcase_add_test(cases, branches_follow_their_game_and_are_short);
    tcase_add_test(cases, self_play_finds_wins_beyond_its_search);
    tcase_add_loop_test(cases, a_decided_score_is_the_target_whatever_follows, 0, 2);
    tcase_add_test(cases, only_a_swing_of_the_searchs_own_turns_gives_a_branch);
    tcase_add_loop_test(cases, calibration_leaves_branches_out, 0, 2);
    tcase_add_test(cases, a_torn_game_costs_only_itself);
    tcase_add_test(cases, another_kind_of_file_is_refused);
    suite_add_tcase(suite, cases);
    return suite;
}
