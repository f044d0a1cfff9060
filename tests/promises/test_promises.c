/* What worked with a release works now. Each folder here holds what that release printed and
 * stored, and is never edited. A NAME.moves file is its `marengo-record convert --to moves`, and
 * NAME.tags has the tags of `--to pgn`. */
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

/* Runs in a copy of the folder, with the new programs on PATH. */
static const char SETUP[] = "set -e; PATH=$PWD/" BUILD_FOLDER ":$PATH; work=$(mktemp -d); "
                            "trap 'rm -rf \"$work\"' EXIT; cp tests/promises/$2/* \"$work\"; "
                            "cd \"$work\"; export XDG_STATE_HOME=\"$work\"; eval \"$1\"";

/* Two releases called themselves 0.1.0. */
static const char *const RELEASES[] = {"0.1.0", "0.1.0-d0ae427"};

static const char *const CHECKS[] = {
    /* Interfaces may gain lines, but keep the old ones in their order. */
    "marengo <conversation.in | grep -Fxf conversation.out | diff conversation.out -",
    "echo uci | marengo | grep -Fof options.txt | diff options.txt -",
    "while read -r program flag; do $program --help </dev/null >help; "
    "grep -Eq -- \"(^|[^a-z-])$flag([^a-z-]|$)\" help || { echo $program $flag; false; }; "
    "done <flags.txt",

    "for file in results.jsonl match.pgn annotated.pgn game.kfen; do "
    "marengo-record convert $file --to moves | diff ${file%.*}.moves -; done",
    /* Every tag, turn, score, comment and variation survives a rewrite. */
    "for file in match.pgn annotated.pgn; do tr ' ' '\\n' <$file | grep -v '^$' >old; "
    "marengo-record convert $file --to pgn | tr ' ' '\\n' >new; diff old new | grep '^<' && exit "
    "1; "
    "done; test -s old",
    "marengo-record convert results.jsonl --to pgn | grep '^\\[' | diff results.tags -",
    "marengo-record convert game.kfen --to pgn | grep -F '[White \"Zoë\"]'",
    "mkdir marengo; mv autosave.kfen marengo; "
    "printf 'resume\\nsave resumed.kfen\\n' | marengo-play --plain --side both; "
    "marengo-record convert resumed.kfen --to moves | grep '6I6J.*19K17J'",
    /* The match was stopped after three of its four games. */
    "marengo-record convert results.jsonl --to moves >before; "
    "marengo-match marengo marengo -each nodes=30 env.COLOUR=red -rounds 2 -repeat -maxmoves 12 "
    "-rules debord -house-rules networks=off -results file=results.jsonl -allow-changes | grep "
    "'Games: 4,'; "
    "marengo-record convert results.jsonl --to moves | head -n 3 | diff before -; "
    "test $(grep -c . results.jsonl) = 4",
};

START_TEST(what_worked_with_a_release_still_works) {
    const char *check = CHECKS[_i % CASES(CHECKS)];
    const char *release = RELEASES[_i / CASES(CHECKS)];
    Process *shell = PROCESS_START("sh", "-c", SETUP, "sh", check, release);
    int status = process_finish(shell);
    ck_assert_msg(status == 0, "%s: %s\n%.1500s\n%.1500s", release, check, process_output(shell),
                  process_errors(shell));
    process_destroy(shell);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("promises");
    tcase_set_timeout(tests, PROCESS_TEST_TIMEOUT_SECONDS);
    tcase_add_loop_test(tests, what_worked_with_a_release_still_works, 0,
                        CASES(RELEASES) * CASES(CHECKS));
    Suite *suite = suite_create("promises");
    suite_add_tcase(suite, tests);
    return suite;
}
