/* How soon the engine answers `uci`, `isready` and `stop`, and its peak memory in play;
 * docs/performance.md has the method. */
#include "benchmarks/support/pipes.h"
#include "src/base/random.h"
#include "src/platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { STARTS = 21, TURNS = 30, MOVE_TIME = 100, INTERRUPTIONS = 1000, LONGEST_WAIT = 20 };

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double milliseconds_since(int64_t start) {
    return (double)(clock_microseconds() - start) / 1000;
}

static void print_times(const char *title, double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    printf("%s, %d tries: median %.2f ms, slowest %.2f ms\n", title, count, times[count / 2],
           times[count - 1]);
}

static bool measure_start(Error *error) {
    double times[STARTS];
    for (int index = 0; index < STARTS; index++) {
        int64_t start = clock_microseconds();
        Client *client = pipes_open(PIPES_ENGINE, error);
        if (!client)
            return false;
        times[index] = milliseconds_since(start);
        if (!pipes_close(client, error))
            return false;
    }
    print_times("from start to uciok", times, STARTS);
    return true;
}

/* Each search is left alone for a random time, and its turn is played, so the positions vary. */
static bool measure_interruptions(Error *error) {
    Client *client = pipes_open(PIPES_ENGINE, error);
    if (!client)
        return false;
    double ready[INTERRUPTIONS];
    double stopped[INTERRUPTIONS];
    Random random = {1};
    client_set_option(client, "BestMove", "turn");
    for (int index = 0; index < INTERRUPTIONS; index++) {
        client_send(client, "go infinite");
        for (int64_t end = clock_milliseconds() + random_below(&random, LONGEST_WAIT);
             client_poll_line(client, end);)
            continue;
        int64_t start = clock_microseconds();
        client_synchronize(client, pipes_deadline());
        ready[index] = milliseconds_since(start);
        start = clock_microseconds();
        client_send(client, "stop");
        BestMove best;
        client_await_bestmove(client, pipes_deadline(), &best);
        stopped[index] = milliseconds_since(start);
        client_send(client, *best.actions ? "play %s" : "ucinewgame%s", best.actions);
        client_synchronize(client, pipes_deadline());
    }
    if (!pipes_close(client, error))
        return false;
    print_times("from isready to readyok in a search", ready, INTERRUPTIONS);
    print_times("from stop to bestmove", stopped, INTERRUPTIONS);
    printf("\n");
    return true;
}

static void play_itself(Client *client) {
    client_set_option(client, "BestMove", "turn");
    for (int turn = 0; turn < TURNS; turn++) {
        client_send(client, "go movetime %d", MOVE_TIME);
        BestMove best;
        if (!client_await_bestmove(client, pipes_deadline(), &best) || !*best.actions)
            return;
        client_send(client, "play %s", best.actions);
    }
    client_synchronize(client, pipes_deadline());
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
        Client *client = pipes_open(PIPES_ENGINE, error);
        if (!client)
            return false;
        client_send(client, "setoption name Hash value %d", hashes[index]);
        play_itself(client);
        if (!pipes_close(client, error))
            return false;
        double peak = peak_mebibytes();
        printf("  %6d %8.1f %16.1f\n", hashes[index], peak, peak - hashes[index]);
    }
    printf("\n");
    return true;
}

int main(void) {
    Error error;
    if (measure_memory(&error) && measure_start(&error) && measure_interruptions(&error))
        return EXIT_SUCCESS;
    fprintf(stderr, "engine benchmark: %s\n", error.message);
    return EXIT_FAILURE;
}
