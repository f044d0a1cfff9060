/* How soon the engine answers `uci`, and its peak memory in play; docs/performance.md has the
 * method. */
#include "src/base/clock.h"
#include "tools/client/client.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { STARTS = 21, TURNS = 30, MOVE_TIME = 100, PATIENCE = 30000 };

static int64_t deadline(void) {
    return clock_milliseconds() + PATIENCE;
}

static Client *start_engine(Error *error) {
    return client_create(&(Launch){.command = BUILD_FOLDER "/marengo"}, (ClientLog){0}, error);
}

/* Ends the engine, and tells whether all went well with it. */
static bool finish(Client *client, Error *error) {
    bool sound = client_fault(client) == FAULT_NONE ||
                 error_set(error, "the engine failed: %s", client_fault_reason(client));
    client_destroy(client);
    return sound;
}

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool measure_start(Error *error) {
    double times[STARTS];
    for (int index = 0; index < STARTS; index++) {
        int64_t start = clock_microseconds();
        Client *client = start_engine(error);
        if (!client)
            return false;
        client_handshake(client, deadline());
        times[index] = (double)(clock_microseconds() - start) / 1000;
        if (!finish(client, error))
            return false;
    }
    qsort(times, STARTS, sizeof *times, compare_times);
    printf("from start to uciok, %d starts: median %.1f ms, slowest %.1f ms\n\n", STARTS,
           times[STARTS / 2], times[STARTS - 1]);
    return true;
}

static void play_itself(Client *client) {
    client_set_option(client, "BestMove", "turn");
    for (int turn = 0; turn < TURNS; turn++) {
        client_send(client, "go movetime %d", MOVE_TIME);
        BestMove best;
        if (!client_await_bestmove(client, deadline(), &best) || !*best.actions)
            return;
        client_send(client, "play %s", best.actions);
    }
    client_synchronize(client, deadline());
}

/* The largest of all the engines that have ended. */
static double peak_mebibytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / (1 << 20);
#else
    return (double)usage.ru_maxrss / (1 << 10);
#endif
}

static bool measure_memory(Error *error) {
    /* Rising, since the system reports only the highest peak so far. */
    static const int hashes[] = {1, 16, 64};
    printf("peak memory in %d turns at movetime %d, in MiB\n", TURNS, MOVE_TIME);
    printf("  %6s %8s %16s\n", "Hash", "peak", "peak minus Hash");
    for (size_t index = 0; index < sizeof hashes / sizeof *hashes; index++) {
        Client *client = start_engine(error);
        if (!client)
            return false;
        client_handshake(client, deadline());
        client_send(client, "setoption name Hash value %d", hashes[index]);
        play_itself(client);
        if (!finish(client, error))
            return false;
        double peak = peak_mebibytes();
        printf("  %6d %8.1f %16.1f\n", hashes[index], peak, peak - hashes[index]);
    }
    printf("\n");
    return true;
}

int main(void) {
    Error error;
    if (measure_start(&error) && measure_memory(&error))
        return EXIT_SUCCESS;
    fprintf(stderr, "engine benchmark: %s\n", error.message);
    return EXIT_FAILURE;
}
