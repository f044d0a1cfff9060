#include "src/base/random.h"
#include "tests/match/paper.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/event/schedule.h"
#include "tools/match/event/scoreboard.h"

static const Shard WHOLE = {0, 1};

/* Plays up to so many games one at a time, with random results. Returns how many it played. */
static int play(Scoreboard *scoreboard, Shard shard, uint64_t seed, int most) {
    Schedule schedule;
    schedule_init(&schedule, scoreboard, shard);
    int played = 0;
    for (ScheduledGame scheduled;
         played < most && schedule_next(&schedule, &scheduled) == SCHEDULE_READY; played++) {
        Random random = {seed * MAX_GAMES + (uint64_t)scheduled.game};
        paper_record(scoreboard, scheduled.game, scheduled.pairing,
                     (GameResult)(RESULT_NORTH_WINS + random_below(&random, 3)));
    }
    return played;
}

static void play_all(Scoreboard *scoreboard, const Event *event, uint64_t seed) {
    scoreboard_init(scoreboard, event);
    ck_assert_int_eq(play(scoreboard, WHOLE, seed, MAX_GAMES), event_game_count(event));
    ck_assert_int_eq(scoreboard->played, event_game_count(event));
}

/* The largest difference between an engine's games as North and as South. */
static int worst_imbalance(const Scoreboard *scoreboard) {
    int balance[MAX_ENGINES] = {0};
    for (int game = 0; game < scoreboard->size; game++) {
        balance[scoreboard->games[game].engines[NORTH]]++;
        balance[scoreboard->games[game].engines[SOUTH]]--;
    }
    int worst = 0;
    for (int engine = 0; engine < MAX_ENGINES; engine++)
        worst = int_max(worst, abs(balance[engine]));
    return worst;
}

static void expect_same_games(const Scoreboard *a, const Scoreboard *b) {
    ck_assert_int_eq(a->played, b->played);
    for (int game = 0; game < a->size; game++)
        ck_assert_mem_eq(a->games[game].engines, b->games[game].engines, SIDES);
}

START_TEST(a_round_robin_pairs_all_on_fair_sides) {
    int rounds = 1 + _i % 2;
    Event event = paper_event(FORMAT_ROUND_ROBIN, 2 + _i / 2, rounds, 1);
    Scoreboard scoreboard;
    play_all(&scoreboard, &event, 1);
    for (int a = 0; a < event.engine_count; a++)
        for (int b = 0; b < event.engine_count; b++)
            ck_assert_int_eq(wdl_games(scoreboard.scores[a][b]), a == b ? 0 : rounds);
    ck_assert_int_le(worst_imbalance(&scoreboard), rounds % 2);
    scoreboard_destroy(&scoreboard);
}
END_TEST

START_TEST(a_gauntlet_pairs_its_seeds_with_the_rest) {
    Event event = paper_event(FORMAT_GAUNTLET, 5, 3, 2);
    event.seeds = 2;
    Scoreboard scoreboard;
    play_all(&scoreboard, &event, 1);
    for (int a = 0; a < event.engine_count; a++)
        for (int b = 0; b < event.engine_count; b++)
            ck_assert_int_eq(wdl_games(scoreboard.scores[a][b]), (a < 2) != (b < 2) ? 6 : 0);
    ck_assert_int_eq(worst_imbalance(&scoreboard), 0);
    scoreboard_destroy(&scoreboard);
}
END_TEST

static const struct {
    int engines, rounds, seeds, imbalance;
} SWISSES[] = {{2, 1, 1, 1},  {3, 3, 10, 1},  {5, 3, 50, 1}, {5, 5, 50, 2},
               {6, 5, 50, 2}, {7, 7, 10, 2},  {8, 7, 10, 2}, {16, 5, 10, 1},
               {63, 7, 1, 2}, {20, 19, 1, 3}, {64, 10, 1, 2}};

START_TEST(a_swiss_repeats_no_pairing_and_no_bye) {
    Event event = paper_event(FORMAT_SWISS, SWISSES[_i].engines, SWISSES[_i].rounds, 1);
    for (int seed = 0; seed < SWISSES[_i].seeds; seed++) {
        Scoreboard scoreboard;
        play_all(&scoreboard, &event, (uint64_t)seed);
        int most_meetings = 0;
        int byes = 0;
        for (int a = 0; a < event.engine_count; a++) {
            int missed = event.rounds - wdl_games(scoreboard_score(&scoreboard, a));
            ck_assert(missed == 0 || missed == 1);
            byes += missed;
            for (int b = 0; b < event.engine_count; b++)
                most_meetings = int_max(most_meetings, wdl_games(scoreboard.scores[a][b]));
        }
        ck_assert_int_eq(most_meetings, 1);
        ck_assert_int_eq(byes, event.engine_count % 2 * event.rounds);
        ck_assert_int_le(worst_imbalance(&scoreboard), SWISSES[_i].imbalance);
        scoreboard_destroy(&scoreboard);
    }
}
END_TEST

START_TEST(a_swiss_waits_for_its_round_then_pairs_the_winners) {
    Event event = paper_event(FORMAT_SWISS, 4, 2, 1);
    Scoreboard scoreboard;
    Schedule schedule;
    ScheduledGame scheduled;
    scoreboard_init(&scoreboard, &event);
    schedule_init(&schedule, &scoreboard, WHOLE);
    ck_assert_int_eq(schedule_next(&schedule, &scheduled), SCHEDULE_READY);
    paper_record(&scoreboard, scheduled.game, scheduled.pairing, RESULT_SOUTH_WINS);
    int south_winner = scheduled.pairing.second;
    ck_assert_int_eq(schedule_next(&schedule, &scheduled), SCHEDULE_READY);
    ck_assert_int_eq(schedule_next(&schedule, &(ScheduledGame){0}), SCHEDULE_WAITING);
    paper_record(&scoreboard, scheduled.game, scheduled.pairing, RESULT_NORTH_WINS);
    int north_winner = scheduled.pairing.first;
    ck_assert_int_eq(schedule_next(&schedule, &scheduled), SCHEDULE_READY);
    ck_assert_int_eq(scheduled.pairing.first, south_winner);
    ck_assert_int_eq(scheduled.pairing.second, north_winner);
    scoreboard_destroy(&scoreboard);
}
END_TEST

START_TEST(the_bye_goes_to_the_lowest_that_has_had_none) {
    Event event = paper_event(FORMAT_SWISS, 3, 2, 1);
    Scoreboard scoreboard;
    scoreboard_init(&scoreboard, &event);
    paper_record(&scoreboard, 0, (Pairing){0, 1}, RESULT_SOUTH_WINS);
    play(&scoreboard, WHOLE, 1, MAX_GAMES);
    ck_assert_int_eq(scoreboard_bye(&scoreboard, 0), 2);
    ck_assert_int_eq(scoreboard_bye(&scoreboard, 1), 0);
    scoreboard_destroy(&scoreboard);
}
END_TEST

START_TEST(an_arena_keeps_all_playing_and_avoids_rematches) {
    Event event = paper_event(FORMAT_ARENA, 3 + _i, 30, 1);
    Scoreboard scoreboard;
    play_all(&scoreboard, &event, 1);
    int opponents[MAX_ENGINES] = {0}; /* the last of each, from 1 */
    for (int game = 0; game < scoreboard.size; game++) {
        const uint8_t *engines = scoreboard.games[game].engines;
        ck_assert(opponents[engines[NORTH]] != engines[SOUTH] + 1 ||
                  opponents[engines[SOUTH]] != engines[NORTH] + 1);
        opponents[engines[NORTH]] = engines[SOUTH] + 1;
        opponents[engines[SOUTH]] = engines[NORTH] + 1;
    }
    for (int engine = 0; engine < event.engine_count; engine++)
        ck_assert_int_le(abs(wdl_games(scoreboard_score(&scoreboard, engine)) -
                             2 * scoreboard.played / event.engine_count),
                         2);
    ck_assert_int_le(worst_imbalance(&scoreboard), 2);
    scoreboard_destroy(&scoreboard);
}
END_TEST

START_TEST(a_schedule_that_is_resumed_gives_the_same_games) {
    Event event = paper_event((EventFormat)_i, 5, 4, 2);
    Scoreboard whole;
    Scoreboard pieces;
    play_all(&whole, &event, 3);
    scoreboard_init(&pieces, &event);
    while (play(&pieces, WHOLE, 3, 3))
        continue;
    expect_same_games(&whole, &pieces);
    scoreboard_destroy(&whole);
    scoreboard_destroy(&pieces);
}
END_TEST

START_TEST(shards_share_the_games_in_whole_pairs) {
    Event event = paper_event(FORMAT_ROUND_ROBIN, 2, 10, 2);
    Scoreboard whole;
    Scoreboard pieces;
    play_all(&whole, &event, 3);
    scoreboard_init(&pieces, &event);
    for (int index = 0; index < 3; index++) {
        ck_assert_int_eq(play(&pieces, (Shard){index, 3}, 3, MAX_GAMES), index ? 6 : 8);
        ck_assert_int_eq(2 * tally_samples(&pieces.tally), pieces.played);
    }
    expect_same_games(&whole, &pieces);
    scoreboard_destroy(&whole);
    scoreboard_destroy(&pieces);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("schedule");
    TCase *cases = tcase_create("schedule");
    tcase_set_timeout(cases, 60);
    tcase_add_loop_test(cases, a_round_robin_pairs_all_on_fair_sides, 0, 10);
    tcase_add_test(cases, a_gauntlet_pairs_its_seeds_with_the_rest);
    tcase_add_loop_test(cases, a_swiss_repeats_no_pairing_and_no_bye, 0, CASES(SWISSES));
    tcase_add_test(cases, a_swiss_waits_for_its_round_then_pairs_the_winners);
    tcase_add_test(cases, the_bye_goes_to_the_lowest_that_has_had_none);
    tcase_add_loop_test(cases, an_arena_keeps_all_playing_and_avoids_rematches, 0, 6);
    tcase_add_loop_test(cases, a_schedule_that_is_resumed_gives_the_same_games, 0, FORMATS);
    tcase_add_test(cases, shards_share_the_games_in_whole_pairs);
    suite_add_tcase(suite, cases);
    return suite;
}
