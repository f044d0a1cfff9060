/* Perft speed of the reference and of each vector path; docs/performance.md has the method. */
#include "src/base/file.h"
#include "src/format/deployment.h"
#include "src/format/kfen.h"
#include "tests/reference/reference.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { DEPTH = 3, ROUNDS = 3, MIDDLE_GAMES = 12 };

/* The reference runs after the paths. */
enum { REFERENCE = SIMD_PATHS, RUNNERS };

static const double SECONDS_PER_ROUND = 0.2;

typedef struct {
    const char *name;
    int count;
    Game *games[MIDDLE_GAMES];
} Workload;

/* Processor time, which other programs on the machine disturb less than the clock on the wall. */
static double seconds_used(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static uint64_t perft_by(int runner, const Position *position) {
    if (runner != REFERENCE)
        return game_kernel(runner)->perft(position, DEPTH, NULL);
    Setup setup;
    position_describe(position, &setup);
    Reference reference;
    reference_init(&reference, &setup, position->rules);
    return reference_perft(&reference, DEPTH);
}

static uint64_t count_leaves(int runner, const Workload *workload) {
    uint64_t leaves = 0;
    for (int index = 0; index < workload->count; index++)
        leaves += perft_by(runner, game_position(workload->games[index]));
    return leaves;
}

/* Leaves a second, or 0 if a count is not the expected one. */
static double time_round(int runner, const Workload *workload, uint64_t expected) {
    double start = seconds_used();
    for (int passes = 1;; passes++) {
        if (count_leaves(runner, workload) != expected)
            return 0;
        double seconds = seconds_used() - start;
        if (seconds >= SECONDS_PER_ROUND)
            return passes * (double)expected / seconds;
    }
}

static bool can_run(int runner) {
    return runner == REFERENCE || simd_available(runner);
}

static const char *name_of(int runner) {
    return runner == REFERENCE ? "reference" : simd_name(runner);
}

static bool measure(const Workload *workload, Error *error) {
    uint64_t leaves = count_leaves(SIMD_PORTABLE, workload);
    double best[RUNNERS] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (int runner = 0; runner < RUNNERS; runner++) {
            if (!can_run(runner))
                continue;
            double speed = time_round(runner, workload, leaves);
            if (speed == 0)
                return error_set(error, "%s and portable count differently", name_of(runner));
            best[runner] = speed > best[runner] ? speed : best[runner];
        }
    printf("perft %d from %s: %" PRIu64 " leaves\n", DEPTH, workload->name, leaves);
    printf("  %-10s %18s %16s\n", "code", "million leaves/s", "times reference");
    for (int runner = 0; runner < RUNNERS; runner++)
        if (can_run(runner))
            printf("  %-10s %18.1f %16.1f\n", name_of(runner), best[runner] / 1e6,
                   best[runner] / best[REFERENCE]);
    printf("\n");
    fflush(stdout);
    return true;
}

static bool load_start(Workload *workload, Error *error) {
    workload->games[0] = deployment_start_game((RuleChoice){.preset = PRESET_STANDARD});
    workload->count = 1;
    return workload->games[0] || error_set(error, "out of memory");
}

static bool load_middle_games(Workload *workload, Error *error) {
    Text file = {0};
    bool ok = file_read_text("data/positions.txt", MEBIBYTE, &file, error);
    Span rest = text_span(&file);
    Span line;
    while (ok && workload->count < MIDDLE_GAMES && span_next_word(&rest, "\r\n", &line)) {
        if (line.start[0] == '#')
            continue;
        Game *game = kfen_read(line, rules_of_preset(PRESET_STANDARD), error);
        workload->games[workload->count++] = game;
        ok = game != NULL;
    }
    text_destroy(&file);
    return ok;
}

static void workload_destroy(Workload *workload) {
    for (int index = 0; index < workload->count; index++)
        game_destroy(workload->games[index]);
}

int main(void) {
    Workload start = {.name = "startpos"};
    Workload middle = {.name = "middle games"};
    Error error;
    bool ok = load_start(&start, &error) && load_middle_games(&middle, &error) &&
              measure(&start, &error) && measure(&middle, &error);
    if (!ok)
        fprintf(stderr, "perft benchmark: %s\n", error.message);
    workload_destroy(&start);
    workload_destroy(&middle);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
