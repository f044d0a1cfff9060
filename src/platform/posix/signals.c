#include "src/platform/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <termios.h>
#include <unistd.h>

static atomic_int caught;
static void (*crash_hook)(void);

static void note(int number) {
    caught = number;
}

void signal_catch(SignalSet set) {
    static const int numbers[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM};
    size_t count = set == CATCH_ALL ? sizeof numbers / sizeof *numbers : 2;
    /* A program that is blocked must still end: the call fails, or a second signal kills it. */
    struct sigaction action = {.sa_handler = note,
                               .sa_flags = set == CATCH_ALL ? 0 : (int)(SA_RESTART | SA_RESETHAND)};
    for (size_t index = 0; index < count; index++) {
        struct sigaction old;
        if (sigaction(numbers[index], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[index], &action, NULL);
    }
}

bool signal_caught(void) {
    return caught != 0;
}

void signal_reraise(void) {
    int number = caught;
    if (!number)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

void signal_ignore_broken_pipe(void) {
    signal(SIGPIPE, SIG_IGN);
}

static void restore_and_die(int number) {
    crash_hook();
    raise(number);
}

void signal_on_crash(void (*restore)(void)) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    crash_hook = restore;
    struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        sigaction(numbers[index], &action, NULL);
}

void signal_read_interrupt_as_key(void) {
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_cc[VINTR] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}
