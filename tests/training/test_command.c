/* marengo-train, as it is run. */
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

static const char *const TRAINER = BUILD_FOLDER "/marengo-train";

/* Each script runs in an empty folder. `refused STATUS CAUSE FILE FLAGS...` expects a failure that
 * leaves the file as it was. */
static const char SETUP[] =
    "set -e; PATH=$PWD/" BUILD_FOLDER ":$PATH; shipped=$PWD/data/marengo.net; work=$(mktemp -d); "
    "trap 'rm -rf \"$work\"' EXIT; cd \"$work\"; "
    "tiny='--games 3 --nodes 4 --branches 1'; "
    "play() { marengo-train --step play $tiny \"$@\"; }; "
    "fit() { marengo-train --step fit --epochs 6 --rate 50000 \"$@\"; }; "
    "loop() { marengo-train $tiny --rate 100000 \"$@\"; }; "
    "turns() { marengo-train --step info \"$1\" | sed -n 's/^turns //p'; }; "
    "refused() { status=$1 cause=$2 file=$3; shift 3; cp \"$file\" before; "
    "if \"$@\" 2>errors; then false; else test $? = $status; fi; "
    "grep -F -e \"$cause\" errors; cmp \"$file\" before; }; "
    "set -x; eval \"$1\"";

static const char *const SCRIPTS[] = {
    /* Games and nets depend on the seed, and not on the threads. */
    "play --threads 1 a.games; play --threads 3 b.games; play --seed 2 c.games; cmp a.games "
    "b.games; "
    "fit --threads 1 a.net a.games; fit --threads 11 b.net a.games; cmp a.net b.net; "
    "fit c.net c.games; tail -c 99999 a.net >a; tail -c 99999 c.net >c; "
    "if cmp a.games c.games || cmp a c; then false; fi",

    /* The header counts each turn once, from a pipe too. */
    "played=$(play a.games 2>progress | sed 's/.*turns //'); "
    "grep '3 of 3 games, [0-9]* turns a second, 0:00:00 left' progress; "
    "cat a.games | fit --epochs 2 a.net /dev/stdin; fit --epochs 2 b.net a.games; cmp a.net b.net; "
    "test $(turns a.net) = $(($(turns $shipped) + played))",

    /* A loop that is stopped in its play, or before its fit is saved, ends as one that is not. */
    "loop --generations 2 whole.net; next=generation-00002; "
    "for games in 1 3; do loop --generations 1 $games.net; cp -r $games.net.data copy; "
    "loop --generations 1 --games $games --data copy other$games.net; "
    "mv copy/$next.games $games.net.data; rm -r copy; loop --generations 1 $games.net; "
    "cmp $games.net.data/$next.games whole.net.data/$next.games; "
    "cmp $games.net.data/newest.net whole.net.data/newest.net; done",

    /* The output stays until a net is proven, and the loop goes on from a newer one. */
    "loop --generations 1 a.net; test $(turns a.net) = $(turns $shipped); "
    "play a.games; play a.games; play a.games; fit --resume a.net a.games; cp a.net newer; "
    "loop --generations 1 --net $shipped a.net 2>log; grep 'from a.net' log; cmp a.net newer; "
    "test $(turns a.net.data/newest.net) -gt $(turns a.net)",

    /* Other machines' games count, and spoilt files are named. */
    "mkdir a.net.data; play --seed 9 a.net.data/job.games; echo x >a.net.data/spoilt.games; "
    "mkfifo a.net.data/pipe.games; loop --generations 1 a.net 2>log; loop --generations 1 b.net; "
    "grep 'spoilt.games.*skipped' log; grep 'pipe.games.*skipped' log; "
    "test $(turns a.net.data/newest.net) -gt $(turns b.net.data/newest.net)",

    /* A trained net is kept. */
    "play a.games; fit old.net a.games; fit --net old.net new.net a.games; "
    "refused 1 'add --resume' new.net loop new.net; refused 1 'add --resume' new.net fit new.net "
    "a.games; "
    "refused 1 'better trained' new.net fit --random new.net a.games; "
    "refused 1 'better trained' new.net fit --net $shipped new.net a.games; "
    "cp new.net kept; loop --random --generations 1 new.net; cmp new.net kept",

    /* So is a file of another kind. */
    "play a.games; play --seed 2 b.games; head -c 999 $shipped >cut.net; cp $shipped a.net; "
    "refused 1 'not a Marengo net' a.games fit a.games b.games; "
    "refused 1 'not a Marengo net' a.games loop --resume a.games; "
    "refused 1 'cut short' cut.net loop --resume cut.net; "
    "refused 1 'not a file of self-play games' a.net play a.net; "
    "refused 1 'not a file of self-play games' a.net fit --resume a.net a.games cut.net; "
    "refused 2 'named twice' a.net fit --resume a.net a.games ./a.games",

    "loop --generations 0 a.net; "
    "refused 1 'another trainer' a.net flock a.net.data/lock marengo-train a.net; "
    "echo '{}' >a.net.data/state.json; refused 1 state.json a.net loop a.net",

    /* Weights that cannot be read are kept. Without its state, a loop starts after the old files.
     */
    "loop --generations 2 a.net; cd a.net.data; echo wider >generation-00002.net; cd ..; "
    "refused 1 'left as it is' a.net.data/generation-00002.net loop a.net; rm "
    "a.net.data/state.json; "
    "loop --resume --generations 0 a.net; echo notes >a.net.data/generation-00004.games; loop "
    "--generations 2 a.net; "
    "grep wider a.net.data/generation-00002.net; grep notes a.net.data/*.spoilt; "
    "refused 1 'own files' a.net.data/newest.net loop --data a.net.data a.net.data/newest.net",

    /* A loop that began below the output's net is not reset to it. */
    "play a.games; play a.games; play a.games; fit a.net a.games; loop --random --generations 1 "
    "a.net; "
    "loop --random --generations 1 a.net 2>log; grep 'from its weights' log",

    /* The net is tested when a run ends, and when a season does. */
    "tested() { cmp a.net.data/challenger.net a.net.data/newest.net; }; "
    "loop --generations 1 a.net; tested; "
    "loop --generations 15 a.net; tested",

    "marengo-train --step match --games 4 --nodes 2 $shipped | grep ' Elo in 4 games$'",
};

START_TEST(a_script_succeeds) {
    Process *shell = PROCESS_START("sh", "-c", SETUP, "sh", SCRIPTS[_i]);
    int status = process_finish(shell);
    const char *errors = process_errors(shell);
    ck_assert_msg(status == 0, "%s", errors + (strlen(errors) > 1500 ? strlen(errors) - 1500 : 0));
    process_destroy(shell);
}
END_TEST

static const struct {
    const char *arguments[3];
    int status;
    const char *message;
} MISTAKES[] = {
    {{NULL}, 2, "no file to write"},
    {{"--games"}, 2, "--games"},
    {{"--threads", "0"}, 2, "--threads"},
    {{"--step", "dance"}, 2, "no step is called dance"},
    {{"--fast"}, 2, "--fast"},
    {{"--opponent=x", "y"}, 2, "--opponent does nothing in the step cycle"},
    {{"--step=fit", "--nodes=3", "y"}, 2, "--nodes does nothing in the step fit"},
    {{"--step=play", "--rate=3", "y"}, 2, "--rate does nothing in the step play"},
    {{"--random", "--resume", "y"}, 2, "different starts"},
    {{"--step=info", "LICENSE"}, 1, "not a Marengo net"},
    {{"no such folder/weights.c"}, 1, "no such folder"},
};

START_TEST(a_mistake_is_named_before_any_game_is_played) {
    const char *const *arguments = MISTAKES[_i].arguments;
    Process *process = PROCESS_START(TRAINER, arguments[0], arguments[1], arguments[2]);
    ck_assert_int_eq(process_finish(process), MISTAKES[_i].status);
    expect_contains(process_errors(process), MISTAKES[_i].message);
    process_destroy(process);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("trainer");
    TCase *cases = tcase_create("command");
    tcase_add_loop_test(cases, a_script_succeeds, 0, CASES(SCRIPTS));
    tcase_add_loop_test(cases, a_mistake_is_named_before_any_game_is_played, 0, CASES(MISTAKES));
    suite_add_tcase(suite, cases);
    return suite;
}
