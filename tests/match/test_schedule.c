#include "src/base/random.h"
#include "tests/match/paper.h"
#include "tests/support/expect.h"
#include "tests/support/suite.h"
#include "tools/match/event/points.h"
#include "tools/match/event/schedule.h"

static const Shard WHOLE = {0, 1};

/* Plays up to so many games one at a time, with random results. Returns how many it played. */
static int play(Ledger *ledger, Shard shard, uint64_t seed, int most) {
    Schedule schedule;
    schedule_init(&schedule, ledger, shard);
    int played = 0;
    for (Fixture fixture; played < most && schedule_next(&schedule, &fixture) == SCHEDULE_READY;
         played++) {
        Random random = {seed * MAX_GAMES + (uint64_t)fixture.game};
        paper_record(ledger, fixture.game, fixture.pairing,
                     (GameResult)(RESULT_NORTH_WINS + random_below(&random, 3)));
    }
    return played;
}

static void play_all(Ledger *ledger, const Plan *plan, uint64_t seed) {
    ledger_init(ledger, plan);
    ck_assert_int_eq(play(ledger, WHOLE, seed, MAX_GAMES), plan_game_count(plan));
    ck_assert_int_eq(ledger->played, plan_game_count(plan));
}

/* The largest difference between an engine's games as North and as South. */
static int worst_imbalance(const Ledger *ledger) {
    int balance[MAX_ENGINES] = {0};
    for (int game = 0; game < ledger->size; game++) {
        balance[ledger->entries[game].engines[NORTH]]++;
        balance[ledger->entries[game].engines[SOUTH]]--;
    }
    int worst = 0;
    for (int engine = 0; engine < MAX_ENGINES; engine++)
        worst = int_max(worst, abs(balance[engine]));
    return worst;
}

static void expect_same_games(const Ledger *a, const Ledger *b) {
    ck_assert_int_eq(a->played, b->played);
    for (int game = 0; game < a->size; game++)
        ck_assert_mem_eq(a->entries[game].engines, b->entries[game].engines, SIDES);
}

START_TEST(a_round_robin_pairs_all_on_fair_sides) {
    int rounds = 1 + _i % 2;
    Plan plan = paper_plan(FORMAT_ROUND_ROBIN, 2 + _i / 2, rounds, 1);
    Ledger ledger;
    play_all(&ledger, &plan, 1);
    for (int a = 0; a < plan.engine_count; a++)
        for (int b = 0; b < plan.engine_count; b++)
            ck_assert_int_eq(score_games(ledger.scores[a][b]), a == b ? 0 : rounds);
    ck_assert_int_le(worst_imbalance(&ledger), rounds % 2);
    ledger_destroy(&ledger);
}
END_TEST

START_TEST(a_gauntlet_pairs_its_seeds_with_the_rest) {
    Plan plan = paper_plan(FORMAT_GAUNTLET, 5, 3, 2);
    plan.seeds = 2;
    Ledger ledger;
    play_all(&ledger, &plan, 1);
    for (int a = 0; a < plan.engine_count; a++)
        for (int b = 0; b < plan.engine_count; b++)
            ck_assert_int_eq(score_games(ledger.scores[a][b]), (a < 2) != (b < 2) ? 6 : 0);
    ck_assert_int_eq(worst_imbalance(&ledger), 0);
    ledger_destroy(&ledger);
}
END_TEST

static const struct {
    int engines, rounds, seeds, imbalance;
} SWISSES[] = {{2, 1, 1, 1},  {3, 3, 10, 1},  {5, 3, 50, 1}, {5, 5, 50, 2},
               {6, 5, 50, 2}, {7, 7, 10, 2},  {8, 7, 10, 2}, {16, 5, 10, 1},
               {63, 7, 1, 2}, {20, 19, 1, 3}, {64, 10, 1, 2}};

START_TEST(a_swiss_repeats_no_pairing_and_no_bye) {
    Plan plan = paper_plan(FORMAT_SWISS, SWISSES[_i].engines, SWISSES[_i].rounds, 1);
    for (int seed = 0; seed < SWISSES[_i].seeds; seed++) {
        Ledger ledger;
        play_all(&ledger, &plan, (uint64_t)seed);
        int most_meetings = 0;
        int byes = 0;
        for (int a = 0; a < plan.engine_count; a++) {
            int missed = plan.rounds - score_games(ledger_score(&ledger, a));
            ck_assert(missed == 0 || missed == 1);
            byes += missed;
            for (int b = 0; b < plan.engine_count; b++)
                most_meetings = int_max(most_meetings, score_games(ledger.scores[a][b]));
        }
        ck_assert_int_eq(most_meetings, 1);
        ck_assert_int_eq(byes, plan.engine_count % 2 * plan.rounds);
        ck_assert_int_le(worst_imbalance(&ledger), SWISSES[_i].imbalance);
        ledger_destroy(&ledger);
    }
}
END_TEST

START_TEST(a_swiss_waits_for_its_round_then_pairs_the_winners) {
    Plan plan = paper_plan(FORMAT_SWISS, 4, 2, 1);
    Ledger ledger;
    Schedule schedule;
    Fixture fixture;
    ledger_init(&ledger, &plan);
    schedule_init(&schedule, &ledger, WHOLE);
    ck_assert_int_eq(schedule_next(&schedule, &fixture), SCHEDULE_READY);
    paper_record(&ledger, fixture.game, fixture.pairing, RESULT_SOUTH_WINS);
    int south_winner = fixture.pairing.second;
    ck_assert_int_eq(schedule_next(&schedule, &fixture), SCHEDULE_READY);
    ck_assert_int_eq(schedule_next(&schedule, &(Fixture){0}), SCHEDULE_WAITING);
    paper_record(&ledger, fixture.game, fixture.pairing, RESULT_NORTH_WINS);
    int north_winner = fixture.pairing.first;
    ck_assert_int_eq(schedule_next(&schedule, &fixture), SCHEDULE_READY);
    ck_assert_int_eq(fixture.pairing.first, south_winner);
    ck_assert_int_eq(fixture.pairing.second, north_winner);
    ledger_destroy(&ledger);
}
END_TEST

START_TEST(the_bye_goes_to_the_lowest_that_has_had_none) {
    Plan plan = paper_plan(FORMAT_SWISS, 3, 2, 1);
    Ledger ledger;
    ledger_init(&ledger, &plan);
    paper_record(&ledger, 0, (Pairing){0, 1}, RESULT_SOUTH_WINS);
    play(&ledger, WHOLE, 1, MAX_GAMES);
    ck_assert_int_eq(points_bye(&ledger, 0), 2);
    ck_assert_int_eq(points_bye(&ledger, 1), 0);
    ledger_destroy(&ledger);
}
END_TEST

START_TEST(an_arena_keeps_all_playing_and_avoids_rematches) {
    Plan plan = paper_plan(FORMAT_ARENA, 3 + _i, 30, 1);
    Ledger ledger;
    play_all(&ledger, &plan, 1);
    int opponents[MAX_ENGINES] = {0}; /* the last of each, from 1 */
    for (int game = 0; game < ledger.size; game++) {
        const uint8_t *engines = ledger.entries[game].engines;
        ck_assert(opponents[engines[NORTH]] != engines[SOUTH] + 1 ||
                  opponents[engines[SOUTH]] != engines[NORTH] + 1);
        opponents[engines[NORTH]] = engines[SOUTH] + 1;
        opponents[engines[SOUTH]] = engines[NORTH] + 1;
    }
    for (int engine = 0; engine < plan.engine_count; engine++)
        ck_assert_int_le(
            abs(score_games(ledger_score(&ledger, engine)) - 2 * ledger.played / plan.engine_count),
            2);
    ck_assert_int_le(worst_imbalance(&ledger), 2);
    ledger_destroy(&ledger);
}
END_TEST

START_TEST(a_schedule_that_is_resumed_gives_the_same_games) {
    Plan plan = paper_plan((Format)_i, 5, 4, 2);
    Ledger whole;
    Ledger pieces;
    play_all(&whole, &plan, 3);
    ledger_init(&pieces, &plan);
    while (play(&pieces, WHOLE, 3, 3))
        continue;
    expect_same_games(&whole, &pieces);
    ledger_destroy(&whole);
    ledger_destroy(&pieces);
}
END_TEST

START_TEST(shards_share_the_games_in_whole_pairs) {
    Plan plan = paper_plan(FORMAT_ROUND_ROBIN, 2, 10, 2);
    Ledger whole;
    Ledger pieces;
    play_all(&whole, &plan, 3);
    ledger_init(&pieces, &plan);
    for (int index = 0; index < 3; index++) {
        ck_assert_int_eq(play(&pieces, (Shard){index, 3}, 3, MAX_GAMES), index ? 6 : 8);
        ck_assert_int_eq(2 * tally_samples(&pieces.tally), pieces.played);
    }
    expect_same_games(&whole, &pieces);
    ledger_destroy(&whole);
    ledger_destroy(&pieces);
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
