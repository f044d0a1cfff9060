/* The match runner's own processor time a turn, between two random movers, with results and PGN. */
#include "tools/match/files/results_file.h"
#include "tools/match/tournament.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#define ENGINE BUILD_FOLDER "/tests/fake-engine"
#define RESULTS BUILD_FOLDER "/benchmarks/match.jsonl"
#define PGN BUILD_FOLDER "/benchmarks/match.pgn"

static double processor_milliseconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

/* 0 on failure, or if a game was forfeited. */
static int count_turns(Error *error) {
    MergedResults merged = {0};
    bool sound = results_file_merge(&merged, RESULTS, error);
    int turns = 0;
    for (int game = 0; sound && game < merged.scoreboard.size; game++) {
        const PlayedGame *played = &merged.scoreboard.games[game];
        sound = !ending_is_fault(played->ending) || error_set(error, "a forfeit");
        turns += played->turns;
    }
    merged_results_destroy(&merged);
    return sound ? turns : 0;
}

static bool run_unseen(Settings *settings, Error *error) {
    fflush(stdout);
    int output = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    bool done = tournament_play(settings, error) == STATUS_DONE;
    dup2(output, STDOUT_FILENO);
    close(output);
    close(nowhere);
    return done;
}

/* The runner is this process and the engines are its children, so their times come apart. */
static bool play(const char *title, Settings *settings, Error *error) {
    double own = processor_milliseconds(RUSAGE_SELF);
    double engines = processor_milliseconds(RUSAGE_CHILDREN);
    bool done = run_unseen(settings, error);
    own = processor_milliseconds(RUSAGE_SELF) - own;
    engines = processor_milliseconds(RUSAGE_CHILDREN) - engines;
    int turns = done ? count_turns(error) : 0;
    if (turns)
        printf("  %-22s %6d %8.3f %8.3f %15.2f\n", title, turns, own / turns, engines / turns,
               own / engines);
    return turns;
}

static bool measure(const char *title, const char *engine, const char *rounds, Error *error) {
    const char *results = RESULTS;
    const char *pgn = PGN;
    const char *const words[] = {engine, engine,    "-each", "nodes=1",  "-repeat", "-rounds",
                                 rounds, "-pgnout", pgn,     "-results", results,   "-quiet"};
    Settings *settings = settings_create((Arguments){words, sizeof words / sizeof *words}, error);
    unlink(results);
    bool measured = settings && play(title, settings, error);
    unlink(results);
    unlink(pgn);
    settings_destroy(settings);
    return measured;
}

int main(void) {
    printf("marengo-match between random movers, processor time in ms a turn\n");
    printf("  %-22s %6s %8s %8s %15s\n", "answers", "turns", "runner", "engines", "runner/engines");
    Error error;
    if (measure("a turn at a time", ENGINE, "5", &error) &&
        measure("an action at a time", ENGINE " --one-action", "1", &error)) {
        printf("\n");
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "match benchmark: %s\n", error.message);
    return EXIT_FAILURE;
}
