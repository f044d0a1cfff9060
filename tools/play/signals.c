#include "tools/play/signals.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t arrived;

static void note(int number) {
    arrived = number;
}

void signals_catch(void) {
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM};
    signal(SIGXFSZ, SIG_IGN); /* a write past the size limit then fails like any other */
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction old;
        if (!sigaction(numbers[index], NULL, &old) && old.sa_handler != SIG_IGN)
            sigaction(numbers[index], &(struct sigaction){.sa_handler = note}, NULL);
    }
}

bool signals_arrived(void) {
    return arrived != 0;
}

void signals_obey(void) {
    if (!arrived)
        return;
    signal(arrived, SIG_DFL);
    raise(arrived);
}
