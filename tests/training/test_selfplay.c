/* Self-play games, their files, and what is read from them. */
#include "search/base/score.h"
#include "src/book/book.h"
#include "src/platform/append_file.h"
#include "src/platform/file.h"
#include "tests/support/pieces.h"
#include "tests/support/suite.h"
#include "tests/training/sample_games.h"
#include "tools/train/branches.h"
#include "tools/train/calibrate.h"
#include "tools/train/openings.h"
#include "tools/train/paces.h"
#include "tools/train/players.h"
#include "tools/train/samples.h"

static Error error;
static PlayedGame game;

/* Returns how many games the file has, and leaves the last in `game`. */
static int read_games(const char *path) {
    Corpus corpus = sample_games_read(path);
    int count = (int)corpus.count;
    corpus_game(&corpus, corpus.count - 1, &game);
    corpus_destroy(&corpus);
    return count;
}

START_TEST(a_game_is_read_as_it_was_written) {
    ScratchPath path = sample_games_play(1, 0);
    ck_assert_int_eq(read_games(path.text), 1);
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
    Corpus corpus = sample_games_read(path.text);
    ck_assert(corpus.count > 1 && corpus.count <= 7);
    for (size_t index = 0; index < corpus.count; index++) {
        corpus_game(&corpus, index, &game);
        ck_assert_int_eq(game.kind == GAME_BRANCH, index > 0);
        ck_assert(game.count > 0 && (!index || game.count <= BRANCH_TURNS));
    }
    corpus_destroy(&corpus);
}
END_TEST

static void pass_three_turns(void) {
    book_opening(1, 0, &game.start);
    game.rules = rules_of_preset(PRESET_STANDARD);
    for (game.count = 0; game.count < 3; game.count++)
        game.turns[game.count] = (PlayedTurn){plan_empty(), 0, false, false};
}

START_TEST(a_decided_score_is_the_target_whatever_follows) {
    static ValueSample values[MAX_GAME_TURNS];
    pass_three_turns();
    game.turns[1].score = (int16_t)score_win_in(2, 0);
    Scorer *scorer = scorer_create(net_shipped());
    ck_assert_int_eq(samples_of_values(&game, scorer, _i, values), 3);
    scorer_destroy(scorer);
    ck_assert_float_lt(values[0].value, -0.5F);
    ck_assert_float_gt(values[1].value, 0.99F);
    ck_assert_float_lt(fabsf(values[2].value), 0.5F);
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

START_TEST(calibration_leaves_branches_and_sieges_out) {
    ScratchPath path = sample_games_play(1, 0);
    read_games(path.text);
    game.kind = (GameKind)_i;
    Text bytes = {0};
    for (int copy = 0; copy < 40; copy++)
        games_write(&bytes, &game);
    path = scratch_write("copies.games", text_span(&bytes));
    text_destroy(&bytes);
    Net *net = net_create();
    *net = *net_shipped();
    net->calibration.win_spread = 1;
    Corpus corpus = sample_games_read(path.text);
    calibrate_net(net, &corpus);
    corpus_destroy(&corpus);
    ck_assert_int_eq(net->calibration.win_spread == 1, game.kind != GAME_FROM_OPENING);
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
    ck_assert_int_eq(read_games(path.text), 2);
}
END_TEST

START_TEST(another_kind_of_file_is_refused) {
    Corpus corpus = {0};
    Inventory inventory;
    const char *path = _i ? "/dev/zero" : "LICENSE";
    ck_assert(!corpus_add(&corpus, path, (Selection){0}, &(Random){0}, &inventory, &error));
    ck_assert_pstr_eq(strchr(error.message, ':'), ": not a file of self-play games");
}
END_TEST

static void add_siege(Corpus *corpus, int turns) {
    for (game.count = 0; game.count < turns; game.count++)
        game.turns[game.count] = (PlayedTurn){plan_empty(), RESIGNING_SCORE, false, true};
    corpus->starts =
        array_reserve(corpus->starts, &corpus->capacity, corpus->count + 1, sizeof *corpus->starts);
    corpus->starts[corpus->count++] = corpus->bytes.length;
    games_write(&corpus->bytes, &game);
}

/* The besieger wins sooner wherever the nudge has raised the first pace. */
START_TEST(the_paces_move_towards_the_sooner_wins) {
    static Net net;
    static Net nudged;
    Corpus corpus = {0};
    Random random = {1};
    game.kind = GAME_SIEGE;
    for (int pair = 0; pair < 60; pair++) {
        opening_choose(&random, &game);
        for (int second = 0; second < 2; second++) {
            nudged = net;
            paces_nudge(&nudged, &game, second);
            add_siege(&corpus, nudged.weights.paces[0] > 0 ? 21 : 101);
        }
    }
    corpus_shuffle(&corpus, &random);
    paces_learn(&net, &corpus);
    int sum = net.weights.paces[0];
    ck_assert_int_gt(sum, NEURON_ONE / 4);
    for (Route route = 1; route < ROUTES; route++) {
        ck_assert_int_lt(net.weights.paces[route], net.weights.paces[0]);
        sum += net.weights.paces[route];
    }
    ck_assert_int_le(abs(sum), ROUTES / 2);
    corpus_destroy(&corpus);
}
END_TEST

START_TEST(the_besieged_stands_still_while_the_enemy_is_far) {
    Players *players = players_create(1);
    pieces_setup("A2A R2B I2C I3C a24T r24S i24R i23R", &game.start);
    game.rules = rules_of_preset(PRESET_STANDARD);
    game.kind = GAME_SIEGE;
    players_practise(players, &game, 80);
    int moves = 0;
    for (int turn = 0; turn < 10; turn += 2) {
        ck_assert(game.turns[turn + 1].explored && !game.turns[turn + 1].plan.count);
        moves += game.turns[turn].plan.count;
    }
    ck_assert_int_gt(moves, 0);
    players_destroy(players, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("self-play");
    TCase *cases = tcase_create("self-play");
    tcase_add_checked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_test(cases, a_game_is_read_as_it_was_written);
    tcase_add_test(cases, branches_follow_their_game_and_are_short);
    tcase_add_loop_test(cases, a_decided_score_is_the_target_whatever_follows, 0, 2);
    tcase_add_test(cases, only_a_swing_of_the_searchs_own_turns_gives_a_branch);
    tcase_add_loop_test(cases, calibration_leaves_branches_and_sieges_out, 0, GAME_KINDS);
    tcase_add_test(cases, a_torn_game_costs_only_itself);
    tcase_add_loop_test(cases, another_kind_of_file_is_refused, 0, 2);
    tcase_add_test(cases, the_paces_move_towards_the_sooner_wins);
    tcase_add_test(cases, the_besieged_stands_still_while_the_enemy_is_far);
    suite_add_tcase(suite, cases);
    return suite;
}
