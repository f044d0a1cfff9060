/* A match never costs a file what it held, and keeps secrets out of it. */
#include "tests/match/harness.h"

#define MATCH "fake fake -each nodes=1 -maxmoves 2 -rounds 4 -quiet "
#define RESUMABLE MATCH "-results file=results "

static const char OLD_GAME[] = "[White \"Alder\"]\n\n1. 6I6J,pass *";

static void expect_each_game_once(void) {
    const char *pgn = harness_read("pgn");
    for (char tag[] = "[GameNumber \"1\"]"; tag[13] <= '4'; tag[13]++)
        ck_assert_msg(harness_count(pgn, tag) == 1, "%s in %.900s", tag, pgn);
}

START_TEST(a_game_whose_pgn_was_not_written_is_restored) {
    harness_finish(harness_start(RESUMABLE "-pgnout /dev/full"), 1);
    expect_contains(PLAY(RESUMABLE "-pgnout pgn"), "pgn lacks 1 game");
    expect_each_game_once();
    SHELL("cp pgn before");
    PLAY(RESUMABLE "-pgnout file=pgn append=false");
    SHELL("cmp pgn before && rm pgn");
    PLAY(RESUMABLE "-pgnout pgn");
    SHELL("cmp pgn before");
}
END_TEST

/* Bytes of the last game: within its first tag, between tags, and within a comment or the result.
 */
static const char *const CUTS[] = {"head -c 4", "head -n 3", "head -c -22", "head -c -4"};

START_TEST(a_game_that_was_cut_short_is_written_again) {
    PLAY(RESUMABLE "-pgnout pgn");
    SHELL("cp pgn before; n=$(grep -n '^.Event' pgn | sed -n '$s/:.*//p'); "
          "tail -n +$n before >last; head -n $((n - 1)) before >pgn");
    harness_finish(PROCESS_START("sh", "-c", "$0 last >>pgn", CUTS[_i]), 0);
    expect_contains(PLAY(RESUMABLE "-pgnout pgn"), "was cut short");
    SHELL("cmp pgn before");
    SHELL("printf '[Event \"Mine\"]\n1. pass {a thought' >>pgn; cp pgn before");
    REFUSE(RESUMABLE "-pgnout pgn");
    SHELL("cmp pgn before");
}
END_TEST

START_TEST(an_output_is_checked_against_its_name_and_the_engines) {
    expect_contains(REFUSE(MATCH "-pgnout games.kfen"), "is written as .pgn, not .kfen");
    expect_contains(REFUSE(MATCH "-results games.pgn"), "is written as .jsonl, not .pgn");
    SHELL("test ! -e games.kfen && test ! -e games.pgn");
    SHELL("echo '6I6J pass' >log");
    expect_contains(REFUSE(MATCH "-log file=log append=false"), "would spoil");
    expect_contains(REFUSE("./log fake -pgnout file=log append=false"), "is an engine");
}
END_TEST

START_TEST(another_matchs_games_do_not_stand_in_for_lost_ones) {
    PLAY(MATCH "-srand 2 -pgnout pgn");
    PLAY(RESUMABLE);
    expect_contains(PLAY(RESUMABLE "-pgnout pgn"), "pgn lacks 4 games");
}
END_TEST

START_TEST(shards_share_a_pgn_and_a_log) {
    scratch_write("pgn", span_of(OLD_GAME));
    for (int shard = 1; shard <= 2; shard++)
        PLAY(MATCH "-shard %d/2 -pgnout file=pgn append=false -log file=log append=false", shard);
    expect_each_game_once();
    ck_assert_ptr_null(strstr(harness_read("pgn"), "Alder"));
    expect_contains(harness_read("log"), " game 1 ");
}
END_TEST

static const char *const REFUSALS[] = {"-srand 9", "-openings missing", "-pgnout missing/pgn",
                                       "-each option.Colour=red"};

START_TEST(a_refused_match_keeps_what_its_files_held) {
    const char *outputs = "-log file=log append=false -pgnout file=pgn append=false";
    PLAY(RESUMABLE "%s", outputs);
    SHELL("printf '{\"version\":1,\"ga' >>results; cat results pgn log >before");
    REFUSE(RESUMABLE "%s %s", outputs, REFUSALS[_i]);
    SHELL("cat results pgn log | head -c $(wc -c <before) | cmp - before");
}
END_TEST

START_TEST(a_refused_match_makes_no_file) {
    expect_contains(REFUSE(MATCH "-pgnout pgn -log log -results missing/results"), "No such file");
    SHELL("test ! -e pgn && test ! -e log");
}
END_TEST

START_TEST(a_log_is_not_written_over_games) {
    PLAY(RESUMABLE "-pgnout pgn");
    SHELL("cat results pgn >before");
    expect_contains(REFUSE(MATCH "-log results"), "would spoil the games in results");
    expect_contains(REFUSE(MATCH "-log file=pgn append=false"), "would spoil the games in pgn");
    SHELL("cat results pgn | cmp - before && echo 'My games' | cat - pgn >titled");
    expect_contains(REFUSE(MATCH "-log titled"), "would spoil the games in titled");
    SHELL("echo '[12:00] my notes' >log");
    PLAY(MATCH "-log log");
    PLAY(MATCH "-log log");
}
END_TEST

START_TEST(the_log_tells_why_an_engine_did_not_get_ready) {
    REFUSE(MATCH "-each option.Colour=red -log log");
    expect_contains(harness_read("log"), "< setoption name Colour value red\n");
}
END_TEST

START_TEST(games_are_added_in_the_files_own_encoding) {
    scratch_write("before", span_of(OLD_GAME));
    SHELL("iconv -t UTF-16 before >pgn");
    PLAY(MATCH "-pgnout pgn");
    expect_each_game_once();
    expect_contains(harness_read("pgn"), "6I6J,pass *\n\n[Event ");
}
END_TEST

START_TEST(games_are_not_added_where_they_would_spoil_a_file) {
    static const char *const contents[] = {"[White \"A\"]\n1. pass {never closed\n", "{\"a\": 1}\n",
                                           "my notes\n"};
    scratch_write("pgn", span_of(contents[_i]));
    expect_contains(REFUSE(RESUMABLE "-pgnout pgn"), "-pgnout cannot add to pgn");
    ck_assert_str_eq(harness_read("pgn"), contents[_i]);
    SHELL("test ! -e results");
}
END_TEST

static void expect_no_secret(const char *text) {
    ck_assert_msg(!strstr(text, "hush"), "%.900s", text);
}

START_TEST(a_variables_value_is_neither_stored_nor_shown) {
    scratch_write("teller.sh", span_of("while read -r command rest; do case $command in\n"
                                       "uci) echo uciok;; isready) echo readyok;; quit) exit;;\n"
                                       "$1) echo \"bad $TOKEN\" >&2; exit 1;; esac; done\n"));
    const char *match = "fake -rounds 1 -results results -pgnout pgn -each nodes=1";
    expect_no_secret(PLAY("'sh teller.sh go' %s env.TOKEN=hush-1", match));
    expect_no_secret(harness_read("results"));
    expect_no_secret(harness_read("pgn"));
    const char *refusal = REFUSE("'sh teller.sh go' %s env.TOKEN=hush-2", match);
    expect_contains(refusal, "engine 1 env TOKEN is ");
    expect_no_secret(refusal);
    expect_no_secret(REFUSE("'sh teller.sh ucinewgame' %s env.TOKEN=hush-1", match));
    /* A message keeps only the end of a long line, and the last of several. */
    expect_no_secret(REFUSE("'sh teller.sh ucinewgame' %s env.TOKEN=%0300dhush", match, 1));
    expect_no_secret(REFUSE("'sh teller.sh ucinewgame' %s 'env.TOKEN=key\nhush'", match));
    expect_no_secret(REFUSE("fake fake -rounds 1 env.TOKEN=hush"));
    expect_no_secret(REFUSE("fake fake -openings file=a env.TOKEN=hush"));
    expect_no_secret(REFUSE("fake fake -each env.=hush"));
    expect_no_secret(REFUSE("fake fake -each env.TOKEN:hush"));
    expect_no_secret(REFUSE("fake fake -each ENV=TOKEN=hush"));
}
END_TEST

START_TEST(results_that_hold_a_variables_value_still_resume) {
    PLAY(RESUMABLE "-each env.COLOUR=red");
    SHELL("head -n 2 results | sed 's/\"env\":{[^}]*}/\"env.COLOUR\":\"red\"/g' >before; "
          "grep -q '\"red\"' before && cp before results");
    ck_assert_ptr_null(strstr(REFUSE(RESUMABLE "-each env.COLOUR=blue"), "red"));
    PLAY(RESUMABLE "-each env.COLOUR=red");
    expect_contains(PLAY("report results before"), "Played: 4 of 4");
    SHELL("sed -i '1s/\"red\"/\"hush\\\\q\"/' before");
    expect_no_secret(REFUSE("report before"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("files");
    TCase *cases = harness_create_case(suite);
    tcase_add_test(cases, a_game_whose_pgn_was_not_written_is_restored);
    tcase_add_loop_test(cases, a_game_that_was_cut_short_is_written_again, 0, CASES(CUTS));
    tcase_add_test(cases, an_output_is_checked_against_its_name_and_the_engines);
    tcase_add_test(cases, another_matchs_games_do_not_stand_in_for_lost_ones);
    tcase_add_test(cases, shards_share_a_pgn_and_a_log);
    tcase_add_loop_test(cases, a_refused_match_keeps_what_its_files_held, 0, CASES(REFUSALS));
    tcase_add_test(cases, a_refused_match_makes_no_file);
    tcase_add_test(cases, a_log_is_not_written_over_games);
    tcase_add_test(cases, the_log_tells_why_an_engine_did_not_get_ready);
    tcase_add_test(cases, games_are_added_in_the_files_own_encoding);
    tcase_add_loop_test(cases, games_are_not_added_where_they_would_spoil_a_file, 0, 3);
    tcase_add_test(cases, a_variables_value_is_neither_stored_nor_shown);
    tcase_add_test(cases, results_that_hold_a_variables_value_still_resume);
    return suite;
}
