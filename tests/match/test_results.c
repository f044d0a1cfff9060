/* Results files: resuming, shards, merging and the launcher. */
#include "tests/match/harness.h"

#include <signal.h>
#include <unistd.h>

#define SHORT "fake fake -each nodes=1 -maxmoves 4 -rounds 3 -repeat -quiet "
#define RESUMABLE SHORT "-results file=results "

static void expect_same_games(const char *path, const char *other_path, int count) {
    static const char *const keys[] = {"north", "south", "result", "seed", "opening", "moves"};
    StoredGame *games = games_load(path, count);
    StoredGame *others = games_load(other_path, count);
    for (int game = 0; game < count; game++)
        for (int key = 0; key < CASES(keys); key++)
            ck_assert(json_equal(json_object_get(games[game].info.source, keys[key]),
                                 json_object_get(others[game].info.source, keys[key])));
    games_destroy(games, count);
    games_destroy(others, count);
}

START_TEST(a_match_that_is_killed_three_times_ends_with_each_game_once) {
    enum { GAMES = 1000 };
    scratch_write("one", span_of("startpos\n"));
    const char *match = "fake fake -each nodes=1 -maxmoves 1 -rounds 500 -repeat -concurrency 2 "
                        "-openings one -quiet -results file=results";
    for (int kills = 1; kills <= 3; kills++) {
        Process *runner = harness_start("%s", match);
        harness_await_lines("results", kills * GAMES / 5);
        kill(process_id(runner), SIGKILL);
        process_wait(runner);
        process_destroy(runner);
    }
    expect_contains(PLAY("%s", match), "Played: 1000 of 1000 games");
    games_destroy(games_load("results", GAMES), GAMES);
}
END_TEST

static json_t *play_for_json(const char *arguments) {
    Process *runner = harness_start("%s", arguments);
    ck_assert_int_eq(process_finish(runner), 0);
    json_t *report = json_loads(process_output(runner), 0, NULL);
    ck_assert_msg(report, "not JSON: %s", process_output(runner));
    process_destroy(runner);
    return report;
}

START_TEST(the_json_report_has_the_figures_of_the_plain_one) {
    json_t *report =
        play_for_json("-engine cmd=fake 'name=\"A\"' -engine 'cmd=fake --fault=illegal' "
                      "-each nodes=1 -rounds 3 -repeat -json -results file=results");
    json_t *again = play_for_json("report results -json");
    ck_assert(json_equal(report, again));
    json_decref(again);
    int fewer = 0;
    int wins = 0;
    int sweeps = 0;
    int forfeits = 0;
    double elo = 0;
    double margin = 0;
    const char *name = NULL;
    ck_assert(!json_unpack(report, "{s{si s{sF sF} s[iiiii] sn} s[{ss} {s{si}}]}", "match", "wins",
                           &wins, "elo", "value", &elo, "margin", &margin, "pairs", &fewer, &fewer,
                           &fewer, &fewer, &sweeps, "sprt", "engines", "name", &name, "forfeits",
                           "illegal_action", &forfeits));
    ck_assert(wins == 6 && sweeps == 3 && forfeits == 6);
    ck_assert_str_eq(name, "\"A\"");
    char line[64];
    snprintf(line, sizeof line, "Elo: %.2f +/- %.2f,", elo, margin);
    expect_contains(PLAY("report results"), line);
    json_decref(report);
}
END_TEST

static const char *const DAMAGE[] = {
    "head -n 3 whole; tail -n 1 whole | head -c 700",
    "head -n 3 whole; tail -n 1 whole | head -c 700; echo",
    "head -n 3 whole; head -c 100 /dev/zero",
    "head -n 3 whole; tail -n 1 whole | head -c 700; head -c 100 /dev/zero",
    "head -c 20 whole",
    "printf %s \"$(head -n 3 whole)\"",
    "sed 2,3d whole",
    "head -n 3 whole | tr '\\n' '\\r'",
    "cat whole",
};

START_TEST(a_match_goes_on_from_a_damaged_file) {
    PLAY(SHORT "-results file=whole");
    Text command = {0};
    text_printf(&command, "(%s) >results", DAMAGE[_i]);
    SHELL(text_string(&command));
    text_destroy(&command);
    expect_contains(PLAY(RESUMABLE "-concurrency 3"), "Played: 6 of 6 games");
    expect_same_games("whole", "results", 6);
}
END_TEST

static const struct {
    const char *flags, *message;
} CHANGES[] = {
    {"-srand 2", "-srand is \"1\" here, but \"2\" on the command line"},
    {"-rounds 4", "-rounds is 3 here, but 4"},
    {"-rules debord -maxmoves 5", "\"debord\" on the command line; -maxmoves is 4"},
    {"-each nodes=2", "nodes=2"},
    {"-each option.Seed=3", "engine 2 option.Seed is not set here"},
    {"-resign movecount=1 score=1", "-resign"},
    {"-openings one", "-openings"},
    {"fake", "2 engines here, but 3"},
};

START_TEST(other_settings_are_refused_by_name) {
    scratch_write("one", span_of("startpos\n"));
    PLAY(RESUMABLE);
    SHELL("printf '{\"torn' >>results; cp results before");
    for (int index = 0; index < CASES(CHANGES); index++)
        expect_contains(REFUSE(RESUMABLE "%s", CHANGES[index].flags), CHANGES[index].message);
    SHELL("cmp results before");
}
END_TEST

static const char *const CHANGED_FILES[][2] = {{"engine", "contents in the program of"},
                                               {"script", "contents in script of"},
                                               {"net", "contents in net of"}};

START_TEST(an_engine_whose_files_have_changed_is_refused_by_name) {
    static const char match[] = "-engine cmd=./engine args=script option.Net=net -engine cmd=fake "
                                "-each nodes=1 -maxmoves 2 -rounds 2";
    SHELL("rm -f other; echo 1 >net; echo 'grep --line-buffered -v Net | fake' >script; "
          "printf '#!/bin/sh\\nexec sh $1\\n' >engine; chmod +x engine");
    PLAY("%s -shard 1/2 -results results", match);
    scratch_write("changed", span_of(CHANGED_FILES[_i][0]));
    SHELL("echo >>$(cat changed)");
    expect_contains(REFUSE("%s -results results", match), CHANGED_FILES[_i][1]);
    PLAY("%s -shard 2/2 -results other", match);
    expect_contains(REFUSE("report results other"), CHANGED_FILES[_i][1]);
    expect_contains(PLAY("report results other -allow-changes"), "Played: 2 of 2");
    expect_contains(PLAY("%s -results results -allow-changes", match), "Played: 2 of 2");
}
END_TEST

START_TEST(a_file_of_another_kind_is_left_alone) {
    static const char *const contents[] = {"my notes", "{\"a\": 1}", "{\n\"a\": 1}\n",
                                           "{\"a\": [1,2\n", "{\"version\":1,\"a"};
    scratch_write("results", span_of(contents[_i]));
    expect_contains(REFUSE(RESUMABLE), "results: line 1: ");
    expect_contains(REFUSE("report results"), "results: line 1: ");
    expect_contains(REFUSE(RESUMABLE "-pgnout file=./results append=false"), "two flags");
    ck_assert_str_eq(harness_read("results"), contents[_i]);
}
END_TEST

static const char *const EDITS[] = {"sed '$s/}$/,}/' whole",
                                    "tr -d '\\n' <whole; printf '{\"torn'"};

/* Resuming cuts a torn line off, so whole games must never pass for one. */
START_TEST(a_last_line_that_was_spoiled_by_an_edit_is_kept) {
    PLAY(SHORT "-results file=whole");
    Text command = {0};
    text_printf(&command, "(%s) | tee before >results", EDITS[_i]);
    SHELL(text_string(&command));
    text_destroy(&command);
    expect_contains(REFUSE(RESUMABLE), "it is not JSON: ");
    SHELL("cmp results before");
}
END_TEST

START_TEST(two_runners_do_not_share_a_file) {
    Process *first = harness_start("fake fake -each 'args=--fault=hang --pid-file=pids' nodes=1 "
                                   "-results file=results");
    harness_await_lines("pids", 4);
    expect_contains(REFUSE(RESUMABLE), "another match is writing");
    process_destroy(first);
}
END_TEST

START_TEST(a_full_disk_ends_the_match_and_leaves_whole_lines) {
    expect_contains(harness_finish(PROCESS_START("sh", "-c", "ulimit -f 6; match " RESUMABLE), 1),
                    "results: File too large");
    const char *kept = harness_read("results");
    ck_assert_str_eq(kept + strlen(kept) - 2, "}\n");
    expect_contains(PLAY(RESUMABLE), "Played: 6 of 6 games");
}
END_TEST

START_TEST(shards_merge_to_the_games_of_one_run) {
    Text whole = {0};
    text_append(&whole, PLAY(SHORT "fake -results file=results"));
    strstr(whole.bytes, "Playing")[0] = '\0';
    expect_contains(PLAY(SHORT "fake -shard 1/2 -results file=first"), "Played: 10 of 18");
    expect_contains(PLAY(SHORT "fake -shard 2/2 -results file=second -concurrency 2"), "8 of 18");
    ck_assert_str_eq(PLAY("report first second first"), text_string(&whole));
    SHELL("cat second first >merged");
    expect_same_games("results", "merged", 18);
    PLAY(SHORT "fake -shard 2/2 -results file=stranger -srand 9");
    expect_contains(REFUSE("report first stranger"), "-srand is \"9\" here, but \"1\" in first");
    text_destroy(&whole);
}
END_TEST

START_TEST(a_report_takes_files_as_editors_save_them) {
    PLAY(RESUMABLE);
    SHELL("(printf '\\357\\273\\277'; sed 's/$/\\r\\n/' results) >saved; : >empty");
    expect_contains(PLAY("report empty saved"), "Played: 6 of 6");
    SHELL("(echo '# Tuesday'; cat results) | tr '\\n' '\\r' | iconv -t UTF-16 >wide");
    expect_contains(PLAY("report wide"), "Played: 6 of 6");
    SHELL("head -n 2 results | iconv -t UTF-16 >wide");
    PLAY(SHORT "-results file=wide");
    expect_same_games("results", "wide", 6);
    SHELL("sed 's/roundrobin/league/' results >edited");
    expect_contains(REFUSE("report edited"), "line 1: its settings are wrong: \"tournament\" ");
    expect_contains(REFUSE("report empty"), "no game");
    expect_contains(REFUSE("report missing"), "missing: No such file");
}
END_TEST

#define ODD_NAME "{} {1} $(touch hacked) `it's` \\ ::: *"

static Process *launch(const char *engine) {
    const char *in_own_home = "export PARALLEL_HOME=\"$(mktemp -d)\"; \"$@\"; status=$?; "
                              "rm -r \"$PARALLEL_HOME\"; exit $status";
    const char *name = "name=" ODD_NAME;
    setenv("MARENGO_MATCH", "match", 1);
    return PROCESS_START(
        "sh", "-c", in_own_home, "sh", harness_project_path("scripts/match-parallel").text, "3",
        scratch_path(".").text, "--jobs", "2", "--", "-engine", engine, name, "-engine", "cmd=fake",
        "-each", "nodes=1", "-maxmoves", "4", "-rounds", "4", "-repeat");
}

START_TEST(the_launcher_plays_every_shard_and_reports) {
    expect_contains(harness_finish(launch("cmd=missing"), 1), "not all shards finished");
    const char *report = harness_finish(launch("cmd=fake"), 0);
    expect_contains(report, "Results of " ODD_NAME " vs Fake:");
    expect_contains(report, "Played: 8 of 8 games");
    ck_assert_int_eq(harness_count(harness_read("shard-1-of-3.jsonl"), "\n"), 4);
    ck_assert_int_ne(access("hacked", F_OK), 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("results");
    TCase *cases = harness_create_case(suite);
    tcase_add_test(cases, the_json_report_has_the_figures_of_the_plain_one);
    tcase_add_test(cases, a_match_that_is_killed_three_times_ends_with_each_game_once);
    tcase_add_loop_test(cases, a_match_goes_on_from_a_damaged_file, 0, CASES(DAMAGE));
    tcase_add_test(cases, other_settings_are_refused_by_name);
    tcase_add_loop_test(cases, an_engine_whose_files_have_changed_is_refused_by_name, 0,
                        CASES(CHANGED_FILES));
    tcase_add_loop_test(cases, a_file_of_another_kind_is_left_alone, 0, 5);
    tcase_add_loop_test(cases, a_last_line_that_was_spoiled_by_an_edit_is_kept, 0, CASES(EDITS));
    tcase_add_test(cases, two_runners_do_not_share_a_file);
    tcase_add_test(cases, a_full_disk_ends_the_match_and_leaves_whole_lines);
    tcase_add_test(cases, shards_merge_to_the_games_of_one_run);
    tcase_add_test(cases, a_report_takes_files_as_editors_save_them);
    tcase_add_test(cases, the_launcher_plays_every_shard_and_reports);
    return suite;
}
