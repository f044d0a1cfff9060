#include "tools/match/runner.h"

#include "tools/match/board.h"

#include <signal.h>

/* Ends the watcher's wait. From anyone else it has no effect, as is its default. */
enum { WAKE_SIGNAL = SIGURG };

typedef struct {
    Director *director;
    atomic_bool dismissed;
    sigset_t signals;
    pthread_t thread;
} Watcher;

/* Does not wait for the boards, whose engines may be deep in thought: those end with the program.
 */
static void *watch(void *context) {
    Watcher *watcher = context;
    int signal_number = WAKE_SIGNAL;
    while (signal_number == WAKE_SIGNAL)
        if (atomic_load(&watcher->dismissed) || sigwait(&watcher->signals, &signal_number) != 0)
            return NULL;
    pthread_sigmask(SIG_UNBLOCK, &watcher->signals, NULL);
    Error unheard;
    director_stop(watcher->director, NULL);
    director_report(watcher->director, &unheard);
    raise(signal_number);
    return NULL;
}

/* A signal that the program was started to ignore stays ignored. */
static void add_unless_ignored(sigset_t *signals, int signal_number) {
    struct sigaction action;
    if (sigaction(signal_number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaddset(signals, signal_number);
}

static int watcher_start(Watcher *watcher) {
    sigemptyset(&watcher->signals);
    sigaddset(&watcher->signals, WAKE_SIGNAL);
    add_unless_ignored(&watcher->signals, SIGINT);
    add_unless_ignored(&watcher->signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &watcher->signals, NULL);
    return pthread_create(&watcher->thread, NULL, watch, watcher);
}

static void watcher_stop(Watcher *watcher) {
    atomic_store(&watcher->dismissed, true);
    pthread_kill(watcher->thread, WAKE_SIGNAL);
    pthread_join(watcher->thread, NULL);
    pthread_sigmask(SIG_UNBLOCK, &watcher->signals, NULL);
}

static void *run_board(void *director) {
    board_run(director);
    return NULL;
}

static void run_boards(Director *director) {
    pthread_t threads[MAX_CONCURRENCY];
    int started = 0;
    for (; started < director->settings->concurrency; started++) {
        int code = pthread_create(&threads[started], NULL, run_board, director);
        if (code != 0) {
            Error error;
            error_set_system(&error, "cannot start a thread", code);
            director_stop(director, &error);
            break;
        }
    }
    while (started-- > 0)
        pthread_join(threads[started], NULL);
}

bool runner_run(Director *director, Error *error) {
    Watcher watcher = {.director = director};
    int code = watcher_start(&watcher);
    if (code != 0)
        return error_set_system(error, "cannot start a thread", code);
    run_boards(director);
    watcher_stop(&watcher);
    return director_report(director, error);
}
