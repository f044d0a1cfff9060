#include "tests/fakes/fake.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

_Noreturn void fake_hang(void) {
    for (;;)
        pause();
}

static void crash(void) {
    fputs("out of luck\n", stderr);
    _exit(3);
}

static void die(void) {
    raise(SIGKILL);
}

static void close_output(void) {
    close(STDOUT_FILENO);
    fake_hang();
}

static void repeat(int descriptor, const char *piece) {
    Text block = {0};
    while (block.length < 65536)
        text_append(&block, piece);
    while (write(descriptor, block.bytes, block.length) > 0)
        continue;
    _exit(1);
}

static void flood(void) {
    repeat(STDOUT_FILENO,
           "info string this engine has a great deal to say, and none of it is a move\n");
}

static void long_line(void) {
    repeat(STDOUT_FILENO, "x");
}

static void flood_stderr(void) {
    repeat(STDERR_FILENO, "warning ");
}

bool fake_commit_fault(const Fake *fake) {
    static const struct {
        const char *name, *reply;
        void (*commit)(void);
    } faults[] = {
        {"crash", NULL, crash},
        {"die", NULL, die},
        {"hang", NULL, fake_hang},
        {"close-output", NULL, close_output},
        {"flood", NULL, flood},
        {"long-line", NULL, long_line},
        {"flood-stderr", NULL, flood_stderr},
        {"illegal", "bestmove 1A25T", NULL},
        {"garbage", "bestmove \x1b[2J\"}\xff", NULL},
        {"none", "bestmove (none)", NULL},
        {"two-turns", "bestmove pass,pass", NULL},
        {"error", "error I would rather not", NULL},
    };
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        if (strcmp(faults[index].name, fake->flags.fault) != 0)
            continue;
        if (faults[index].commit)
            faults[index].commit();
        else
            fake_say(fake, "%s", faults[index].reply);
        return true;
    }
    return false;
}
