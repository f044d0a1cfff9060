/* Matches between sound engines, from the command line to the files. */
#include "src/notation/kfen.h"
#include "tests/match/harness.h"

#include <unistd.h>

#define QUICK " -each nodes=1 -maxmoves 4 -results file=results "
#define FIVE "fake fake fake fake fake"

START_TEST(two_engines_alone_make_a_match) {
    const char *output = PLAY("fake fake -maxmoves 2 -each timemargin=60000");
    expect_contains(output, "Results of Fake vs Fake #2:\nGames: 10,");
    expect_contains(output,
                    "Playing 10 games of at most 2 turns, counting both sides' (5 rounds of 2 "
                    "games, each opening from both sides): Fake at st=0.02, Fake #2 at st=0.02\n");
    expect_contains(output, "Every pair scored alike, so Elo is given as if");
    expect_contains(output, "10/10 games, score 50.0%, Elo ");
    expect_contains(PLAY("--help"), "-sprt elo0=");
    expect_contains(REFUSE("fake"), "usage: ");
}
END_TEST

START_TEST(a_pair_shares_its_opening_and_every_game_has_its_seed) {
    expect_contains(PLAY("fake fake -rounds 2 -repeat -rules debord -house-rules networks=off" QUICK
                         "-log file=log"),
                    "Identical games: 0");
    StoredGame *games = games_load("results", 4);
    const char *log = harness_read("log");
    ck_assert_str_eq(games[0].opening, games[1].opening);
    ck_assert_str_ne(games[1].opening, games[2].opening);
    ck_assert_str_eq(games[0].names[NORTH], games[1].names[SOUTH]);
    for (int game = 0; game < 4; game++) {
        char seed[64];
        snprintf(seed, sizeof seed, "< setoption name Seed value %d\n", games[game].info.seed);
        ck_assert_int_eq(harness_count(log, seed), 2);
        ck_assert_int_eq(game_position(games[game].record.game)->turn.number, 5);
    }
    expect_contains(log, "game 4 Fake #2 < ucinewgame\n");
    expect_contains(log, "< setoption name Rules value debord\n");
    expect_contains(log, "< setoption name HouseRules value networks=off\n");
    games_destroy(games, 4);
}
END_TEST

START_TEST(games_that_are_the_same_are_counted) {
    expect_contains(PLAY("fake fake -rounds 3 -repeat -each option.Seed=5" QUICK),
                    "Identical games: 3");
}
END_TEST

static const struct {
    const char *engine, *heard;
} DIALECTS[] = {
    {"args=--one-action tc=600+1", "go ntime 600000 ninc 1000\n"},
    {"option.BestMove=action st=60", "go movetime 10000\n"},
    {"args=--plain tc=1800 clock=off", "go movetime 10000\n"},
    {"args=--no-options st=60", "go movetime 60000\n"},
    {"'args=--split --crlf' depth=2", "go depth 2\n"},
};

START_TEST(engines_of_every_dialect_play) {
    expect_contains(PLAY("-engine cmd=fake %s -engine cmd=fake nodes=1 -rounds 2 -maxmoves 4 "
                         "-log file=log",
                         DIALECTS[_i].engine),
                    "Endings: turn_limit 2\n");
    expect_contains(harness_read("log"), DIALECTS[_i].heard);
}
END_TEST

START_TEST(an_engine_gets_its_folder_and_environment_and_no_shell) {
    ck_assert_int_eq(symlink("fake", "my 'engine"), 0);
    scratch_write("wrapper.sh", span_of("echo \"$PWD $WORD $1\" >&2; exec fake\n"));
    PLAY("-engine \"cmd=./my 'engine\" 'name=\"A\" {\xff} \\' -engine cmd=sh dir=/ "
         "\"args='%s' '$HOME; x'\" 'env.WORD=a b' -rounds 1 -log log -pgnout pgn" QUICK,
         scratch_path("wrapper.sh").text);
    expect_contains(harness_read("log"), "! / a b $HOME; x\n");
    expect_contains(harness_read("pgn"), "\"\\\"A\\\" {?} \\\\\"]\n");
    games_destroy(games_load("results", 1), 1);
}
END_TEST

START_TEST(the_turn_limit_counts_from_the_opening) {
    scratch_write("openings", span_of("\xef\xbb\xbf# title\r\n\r\nfirst startpos moves pass\r\n"));
    PLAY(
        "fake fake -openings file=openings -rounds 2 -noswap -log file=log -pgnout file=pgn" QUICK);
    StoredGame *games = games_load("results", 2);
    for (int game = 0; game < 2; game++) {
        ck_assert_str_eq(games[game].names[SOUTH], "Fake");
        ck_assert_uint_eq(variation_count(&games[game].record.main, ITEM_TURN), 4);
        expect_contains(games[game].opening, "/S/M/[]/2/");
    }
    games_destroy(games, 2);
    expect_contains(harness_read("log"), "game 1 Fake < setoption name TurnLimit value 5\n");
    ck_assert_int_eq(harness_count(harness_read("pgn"), "[TurnLimit \"5\"]"), 2);
}
END_TEST

START_TEST(a_file_of_openings_is_taken_in_order_or_shuffled) {
    ScratchPath path = harness_project_path("data/openings.txt");
    PLAY("fake fake -rounds 2 -openings 'file=%s' start=100" QUICK, path.text);
    StoredGame *ordered = games_load("results", 2);
    unlink("results");
    PLAY("fake fake -rounds 2 -openings 'file=%s' start=100 order=random" QUICK, path.text);
    StoredGame *shuffled = games_load("results", 2);
    const char *file = harness_read(path.text);
    ck_assert_ptr_eq(strstr(file, ordered[1].opening), strchr(file, '\n') + 1);
    ck_assert_ptr_nonnull(strstr(file, shuffled[1].opening));
    ck_assert_str_ne(ordered[1].opening, shuffled[1].opening);
    games_destroy(ordered, 2);
    games_destroy(shuffled, 2);
}
END_TEST

START_TEST(the_balanced_book_comes_first_and_the_generated_one_after_it) {
    ScratchPath path = harness_project_path("data/book.txt");
    int count = harness_count(harness_read(path.text), "/N/M/");
    PLAY("fake fake -rounds 2 -openings start=%d" QUICK, count);
    StoredGame *usual = games_load("results", 2);
    const char *book = harness_read(path.text);
    ck_assert_ptr_nonnull(strstr(book, usual[0].opening));
    ck_assert_ptr_null(strstr(book, usual[1].opening));
    games_destroy(usual, 2);
}
END_TEST

START_TEST(a_bad_opening_is_named_by_its_line) {
    static const struct {
        const char *contents, *message;
    } files[] = {{"startpos\n\nnonsense\n", "openings: line 3: "},
                 {"_____/_\n", "openings: line 1"},
                 {"startpos moves 1A2A\n", "illegal action 1A2A"},
                 {"# nothing\n", "no game"}};
    scratch_write("openings", span_of(files[_i].contents));
    expect_contains(REFUSE("fake fake -openings file=openings"), files[_i].message);
}
END_TEST

START_TEST(pgn_is_an_opening_book) {
    scratch_write("book", span_of("1. 6I6J,pass 2. 19K17J,pass 3. 4H4J,pass 1-0\n\n1. pass *\n"));
    PLAY("fake fake -rounds 2 -openings file=book format=pgn plies=2" QUICK);
    StoredGame *games = games_load("results", 2);
    expect_contains(games[0].opening, "/N/M/[]/3/");
    expect_contains(games[1].opening, "/S/M/[]/2/");
    games_destroy(games, 2);
    expect_contains(REFUSE("fake fake -rounds 2 -openings file=book plies=3" QUICK), "-openings");
}
END_TEST

START_TEST(each_engine_deploys_its_own_army_blind) {
    PLAY("-engine name=a -engine name=b -each 'cmd=%s' option.Hash=1 -deploy nodes=20 -rounds 1 "
         "-repeat -log log" QUICK,
         harness_project_path(BUILD_FOLDER "/marengo").text);
    StoredGame *games = games_load("results", 2);
    ck_assert_str_ne(games[0].opening, games[1].opening);
    Setup setup;
    position_describe(record_first_position(&games[1].record), &setup);
    const char *log = harness_read("log");
    for (Side side = NORTH; side <= SOUTH; side++) {
        const char *reply = side == NORTH ? "game 2 b > deploy " : "game 2 a > deploy ";
        expect_contains(log, reply);
        const char *rows = strstr(log, reply) + strlen(reply);
        Setup army;
        ck_assert(kfen_read_rows((Span){rows, strcspn(rows, "\n")}, 0, &army, &(Error){{0}}));
        size_t half = sizeof setup.cells / 2;
        ck_assert_mem_eq((char *)army.cells + side * half, (char *)setup.cells + side * half, half);
        ck_assert(strstr(log, games[1].opening) > rows);
    }
    games_destroy(games, 2);
    expect_contains(REFUSE("fake fake -deploy"), "cannot -deploy: error Unknown command");
}
END_TEST

static const struct {
    const char *edit, *detail;
} BAD_ARMIES[] = {
    {"s/I/C/", "infantry"}, {"s/m/_/", "is not the map's"}, {"s/I/_/; s/_$/I/", "25T"}};

START_TEST(a_deployment_against_the_rules_loses) {
    Text script = {0};
    text_printf(&script, "'%s' | sed -u '/^deploy /{s/^deploy //; %s; s/^/deploy /}'\n",
                harness_project_path(BUILD_FOLDER "/marengo").text, BAD_ARMIES[_i].edit);
    scratch_write("cheat.sh", text_span(&script));
    text_destroy(&script);
    const char *output = PLAY("'sh cheat.sh' 'sh cheat.sh' -deploy nodes=1 -rounds 1" QUICK);
    expect_contains(output, "North loses by illegal_action: its deployment: ");
    expect_contains(output, BAD_ARMIES[_i].detail);
}
END_TEST

static const struct {
    const char *flags, *present, *absent;
} PGN_FORMS[] = {
    {"-each tc=inf/1:40+0.5", "[TimeControl \"100+0.5\"]", "NorthTime"},
    {"-each st=60", "[TimeControl \"1/60\"]", "NorthTime"},
    {"-each nodes=1", "[TimeControl \"-\"]\n[Limits \"nodes=1\"]", "n=1"},
    {"-each tc=40/60 depth=2", "[TimeControl \"40/60\"]", "NorthTime"},
    {"-each tc=60 -pgnout file=pgn notation=uci nodes=true timeleft=true", ", n=1}", "sd="},
    {"-each nodes=1 -pgnout pgn min fi", "1/2-1/2\n", "{"},
};

START_TEST(the_pgn_tells_how_a_game_was_played) {
    PLAY("fake fake -rounds 1 -maxmoves 1 -pgnout pgn %s", PGN_FORMS[_i].flags);
    const char *pgn = harness_read("pgn");
    expect_contains(pgn, PGN_FORMS[_i].present);
    ck_assert_ptr_null(strstr(pgn, PGN_FORMS[_i].absent));
}
END_TEST

START_TEST(sides_with_other_clocks_have_a_tag_each) {
    PLAY("-engine tc=60 -engine tc=90 -each cmd=fake -rounds 1 -maxmoves 1 -pgnout pgn");
    expect_contains(harness_read("pgn"), "[TimeControl \"?\"]\n[NorthTimeControl \"60\"]\n"
                                         "[SouthTimeControl \"90\"]\n");
}
END_TEST

START_TEST(a_bound_is_not_adjudicated_on) {
    scratch_write("doubter.sh", span_of("while read -r command rest; do case $command in\n"
                                        "uci) echo uciok;; isready) echo readyok;; quit) exit;;\n"
                                        "go) echo info score cp 10; echo info score cp -900 "
                                        "lowerbound; echo 'bestmove (none)';; esac; done\n"));
    expect_contains(PLAY("'sh doubter.sh' fake -rounds 1 -resign movecount=1 score=500" QUICK),
                    "Draw by turn_limit");
}
END_TEST

START_TEST(a_game_is_won_by_the_rules) {
    scratch_write("raider.sh", span_of("while read -r command rest; do case $command in\n"
                                       "uci) echo uciok;; isready) echo readyok;; quit) exit;;\n"
                                       "go) echo bestmove 2a3A;; esac; done\n"));
    Text board = {0};
    text_append(&board, "AIa______________________/__i______________________");
    for (int row = 2; row < ROWS; row++)
        text_append(&board, "/_________________________");
    scratch_write("openings", text_span(&board));
    text_destroy(&board);
    expect_contains(PLAY("'sh raider.sh' fake -rounds 1 -openings openings" QUICK),
                    "1-0 {North wins by arsenal_destruction}");
}
END_TEST

/* The fake engine's score is 100 for each unit that it is ahead. */
START_TEST(scores_adjudicate) {
    expect_contains(
        PLAY("fake fake -each nodes=1 -rounds 1 -draw movenumber=3 movecount=1 score=0"),
        "3.0 turns a game, North +0 =1 -0\nEndings: adjudicated_draw 1");
    expect_contains(PLAY("fake fake -each nodes=1 -rounds 2 -noswap -resign movecount=1 score=100 "
                         "twosided=true -openings 'file=%s'",
                         harness_project_path("data/won_endings.txt").text),
                    "Wins: 2,");
}
END_TEST

START_TEST(an_sprt_stops_at_its_verdict_and_stays_stopped) {
    const char *match = "fake 'fake --fault=illegal' -sprt elo0=0 elo1=200 -quiet" QUICK;
    Text first = {0};
    text_append(&first, PLAY("%s -concurrency 2", match));
    expect_contains(first.bytes, "SPRT: H1 was accepted");
    *strstr(first.bytes, "Identical") = '\0';
    expect_contains(PLAY("%s", match), first.bytes);
    expect_contains(PLAY("report results"), first.bytes);
    text_destroy(&first);
}
END_TEST

static const struct {
    const char *flags;
    int games;
} TOURNAMENTS[] = {{"roundrobin -rounds 1", 10},
                   {"gauntlet -rounds 1 -repeat", 8},
                   {"swiss -rounds 5", 10},
                   {"arena -rounds 3 -repeat", 12}};

START_TEST(a_tournament_of_five_runs_to_its_end) {
    const char *output =
        PLAY(FIVE " -concurrency 3 -tiebreaks performance,buchholz -tournament %s" QUICK,
             TOURNAMENTS[_i].flags);
    expect_contains(output, "Performance Buchholz\n");
    expect_contains(output, "Fake #5");
    games_destroy(games_load("results", TOURNAMENTS[_i].games), TOURNAMENTS[_i].games);
}
END_TEST

START_TEST(a_duration_ends_an_arena) {
    expect_contains(PLAY(FIVE " -tournament arena -duration 0.1" QUICK), " of 200000 games");
    ck_assert_int_eq(harness_count(harness_read("results"), "\n") % 2, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("games");
    TCase *cases = harness_create_case(suite);
    tcase_add_test(cases, two_engines_alone_make_a_match);
    tcase_add_test(cases, a_pair_shares_its_opening_and_every_game_has_its_seed);
    tcase_add_test(cases, games_that_are_the_same_are_counted);
    tcase_add_loop_test(cases, engines_of_every_dialect_play, 0, CASES(DIALECTS));
    tcase_add_test(cases, an_engine_gets_its_folder_and_environment_and_no_shell);
    tcase_add_test(cases, the_turn_limit_counts_from_the_opening);
    tcase_add_test(cases, a_file_of_openings_is_taken_in_order_or_shuffled);
    tcase_add_loop_test(cases, a_bad_opening_is_named_by_its_line, 0, 4);
    tcase_add_test(cases, each_engine_deploys_its_own_army_blind);
    tcase_add_loop_test(cases, a_deployment_against_the_rules_loses, 0, CASES(BAD_ARMIES));
    tcase_add_test(cases, the_balanced_book_comes_first_and_the_generated_one_after_it);
    tcase_add_test(cases, pgn_is_an_opening_book);
    tcase_add_loop_test(cases, the_pgn_tells_how_a_game_was_played, 0, CASES(PGN_FORMS));
    tcase_add_test(cases, sides_with_other_clocks_have_a_tag_each);
    tcase_add_test(cases, a_bound_is_not_adjudicated_on);
    tcase_add_test(cases, a_game_is_won_by_the_rules);
    tcase_add_test(cases, scores_adjudicate);
    tcase_add_test(cases, an_sprt_stops_at_its_verdict_and_stays_stopped);
    tcase_add_loop_test(cases, a_tournament_of_five_runs_to_its_end, 0, CASES(TOURNAMENTS));
    tcase_add_test(cases, a_duration_ends_an_arena);
    return suite;
}
