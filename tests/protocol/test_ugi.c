/* Whole games as a UGI runner that knows no rules plays them, between two engine processes. */
#include "src/base/text.h"
#include "tests/protocol/engine.h"
#include "tests/protocol/scenes.h"

static const struct {
    const char *opening, *result;
    int turns;
} GAMES[] = {
    {"startpos", "response draw", 6},
    {"fen " RAID, "response p1win", 1},
    {"fen " RAID "/S/M/[]/2/[]", "response p1win", 2},
};

static Process *start_player(void) {
    Process *player = PROCESS_START(ENGINE_PATH);
    process_send(player, "ugi\nsetoption name TurnLimit value 6\nuginewgame\nisready");
    process_read_until(player, "ugiok");
    ck_assert_str_eq(process_read_line(player), "readyok");
    return player;
}

static const char *query(Process *player, const Text *position, const char *question) {
    process_send(player, "%s\nquery %s", text_string(position), question);
    return process_read_line(player);
}

START_TEST(the_engines_say_whose_turn_it_is_and_how_it_ended) {
    Process *players[] = {start_player(), start_player()};
    Text position = {0};
    text_printf(&position, "position %s", GAMES[_i].opening);
    int turns = 0;
    for (; strcmp(query(players[turns % 2], &position, "gameover"), "response false") == 0;
         turns++) {
        Process *mover =
            players[strcmp(query(players[0], &position, "p1turn"), "response true") != 0];
        process_send(mover, "%s\ngo p1time 600 p2time 600 p1inc 10 p2inc 10", position.bytes);
        const char *turn = process_read_until(mover, "bestmove ") + strlen("bestmove ");
        ck_assert_msg(!strchr(turn, ' '), "a turn is one token: %s", turn);
        text_printf(&position, "%s %s", turns ? "" : " moves", turn);
    }
    ck_assert_int_eq(turns, GAMES[_i].turns);
    for (int player = 0; player < 2; player++) {
        ck_assert_str_eq(query(players[player], &position, "result"), GAMES[_i].result);
        process_send(players[player], "quit");
        ck_assert_int_eq(process_wait(players[player]), 0);
        process_destroy(players[player]);
    }
    text_destroy(&position);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("protocol UGI");
    TCase *games = tcase_create("games");
    tcase_add_loop_test(games, the_engines_say_whose_turn_it_is_and_how_it_ended, 0, COUNT(GAMES));
    suite_add_tcase(suite, games);
    return suite;
}
