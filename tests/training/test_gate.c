/* The test that a new net has to pass. */
#include "src/platform/file.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tools/common/elo.h"
#include "tools/train/gate.h"
#include "tools/train/net_files.h"
#include "tools/train/weights.h"

enum { TRIALS = 400, PAIRS_PER_LOOK = 16 };

static const struct {
    double elo, draws;
    int least_percent, most_percent; /* of the trials that promote */
} MATCHES[] = {{0, 0.15, 0, 5}, {0, 0.5, 0, 5}, {30, 0.15, 90, 100}, {30, 0.5, 90, 100}};

static int half_points(Random *random, double elo, double draws) {
    double roll = random_below(random, 1000000) / 1e6;
    double wins = elo_expected_score(elo) - draws / 2;
    return roll < wins ? 2 : roll < wins + draws;
}

START_TEST(the_gate_seldom_promotes_an_equal_and_mostly_a_better_net) {
    Random random = {1};
    int promoted = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Tally tally = {.games_per_sample = 2};
        SprtVerdict verdict = SPRT_CONTINUE;
        for (; verdict == SPRT_CONTINUE; verdict = trial_verdict(&tally))
            for (int pair = 0; pair < PAIRS_PER_LOOK; pair++) {
                int first = half_points(&random, MATCHES[_i].elo, MATCHES[_i].draws);
                tally.counts[first + half_points(&random, MATCHES[_i].elo, MATCHES[_i].draws)]++;
            }
        promoted += verdict == SPRT_ACCEPT_H1;
    }
    ck_assert_int_ge(promoted * 100, MATCHES[_i].least_percent * TRIALS);
    ck_assert_int_le(promoted * 100, MATCHES[_i].most_percent * TRIALS);
}
END_TEST

/* The shipped net against random weights, as the challenger and as the best. Without credit nothing
 * is played. A log that is not due keeps the test short. */
START_TEST(only_a_proven_net_replaces_the_best) {
    static Net nets[2];
    bool stronger = _i > 0;
    Net *best = &nets[!stronger];
    Net *newest = &nets[stronger];
    net_randomize(&nets[0], 1);
    nets[1] = *net_shipped();
    best->turns = 1000;
    newest->turns = 2000;
    Error error;
    State state;
    ScratchPath folder = scratch_path("");
    ScratchPath path = scratch_path("best.net");
    ck_assert(net_save(best, path.text, &error) && state_open(&state, folder.text, &error));
    state.credit = _i == 2 ? 0 : INT32_MAX;
    state.rated = newest->turns;
    Gate gate = {path.text, 12, team_create(1)};
    ck_assert_msg(gate_challenge(&state, newest, &error) && gate_run(&gate, &state, &error), "%s",
                  error.message);
    Net *kept = net_load(path.text, &error);
    ck_assert_uint_eq(net_checksum(kept), net_checksum(_i == 1 ? newest : best));
    ck_assert(gate_challenge(&state, newest, &error));
    ck_assert_int_eq(state.stage, _i == 2 ? TRIAL_GATE : TRIAL_NONE);
    net_destroy(kept);
    state_close(&state);
    team_destroy(gate.team);
}
END_TEST

START_TEST(a_match_with_the_anchor_goes_on_from_its_tally_and_is_logged) {
    static Net net;
    net = *net_shipped();
    net.turns = 12345;
    Error error;
    State state;
    ScratchPath folder = scratch_path("");
    ck_assert(net_save(&net, scratch_path("challenger.net").text, &error) &&
              net_save(&net, scratch_path(ANCHOR_FILE).text, &error) &&
              state_open(&state, folder.text, &error));
    state.credit = INT32_MAX;
    state.stage = TRIAL_ANCHOR;
    state.opponent = net_checksum(&net);
    state.tally.counts[3] = 392;
    ck_assert(state_save(&state, &error));
    state_close(&state);

    Gate gate = {"unused", 1, team_create(1)};
    ck_assert(state_open(&state, folder.text, &error));
    State stopped = state;
    ck_assert(gate_run(&gate, &state, &error));
    /* As after a stop between the log and the state. */
    ck_assert(gate_run(&gate, &stopped, &error));
    Text log = {0};
    ck_assert(file_read_text(scratch_path("elo.tsv").text, MEBIBYTE, &log, &error));
    expect_contains(log.bytes, "turns\telo\tlow\thigh\tgames\tnodes\tanchor_turns\n12345\t18");
    ck_assert_str_eq(strstr(log.bytes, "\t800\t"), "\t800\t1\t12345\n");
    text_destroy(&log);
    state_close(&state);
    team_destroy(gate.team);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("gate");
    TCase *cases = tcase_create("gate");
    tcase_add_checked_fixture(cases, scratch_create, scratch_remove);
    tcase_add_loop_test(cases, the_gate_seldom_promotes_an_equal_and_mostly_a_better_net, 0,
                        CASES(MATCHES));
    tcase_add_loop_test(cases, only_a_proven_net_replaces_the_best, 0, 3);
    tcase_add_test(cases, a_match_with_the_anchor_goes_on_from_its_tally_and_is_logged);
    suite_add_tcase(suite, cases);
    return suite;
}
