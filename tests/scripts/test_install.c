/* packaging/files, which `make install` runs, on a build of empty files. */
#include "tests/support/expect.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

/* `run` takes make's variables, as make passes them on. */
static const char SETUP[] =
    "set -e; HOME=$(mktemp -d); trap 'rm -rf \"$HOME\"' EXIT; b=$HOME/b; mkdir -p $b/man; "
    "touch $b/p $b/man/p.1 $b/l.0 $b/libmarengo.a $b/marengo.pc; "
    "run() { env \"TYPED_PATHS=$*\" \"$@\" packaging/files install $b lib l.0 l p; }; eval \"$1\"";

static const struct {
    const char *command, *refusal;
} INSTALLS[] = {
    {"mkdir -pm 2775 ~/x/bin; run PREFIX=$HOME/x; ls -ld ~/x/bin | grep ^drwxrwsr-x", NULL},
    {"umask 077; run PREFIX=$HOME/x; ls -ld ~/x/share/man | grep ^drwxr-xr-x", NULL},
    {"run 'PREFIX=~/x'; test -x ~/x/bin/p", NULL},
    {"run PREFIX=/x 'DESTDIR=~/stage'; test -x ~/stage/x/bin/p", NULL},
    {"run PREFIX= DESTDIR=$HOME/stage; test -x ~/stage/bin/p", NULL},
    {"run PREFIX=x DESTDIR=$HOME/stage", "absolute path"},
    {"run 'PREFIX=~nobody/x' DESTDIR=$HOME/stage", "absolute path"},
    {"run 'PREFIX=/a$b' DESTDIR=$HOME/stage", "write $$"}};

START_TEST(a_prefix_means_what_was_meant_or_is_refused) {
    Process *shell = PROCESS_START("sh", "-c", SETUP, "sh", INSTALLS[_i].command);
    int status = process_finish(shell);
    ck_assert_msg(status == (INSTALLS[_i].refusal ? 2 : 0), "%s", process_errors(shell));
    if (INSTALLS[_i].refusal)
        expect_contains(process_errors(shell), INSTALLS[_i].refusal);
    process_destroy(shell);
}

Suite *test_suite(void) {
    TCase *tests = tcase_create("install");
    tcase_add_loop_test(tests, a_prefix_means_what_was_meant_or_is_refused, 0, CASES(INSTALLS));
    Suite *suite = suite_create("install");
    suite_add_tcase(suite, tests);
    return suite;
}
