/* The speeds of perft and the search; docs/performance.md has the method. An argument chooses one
 * part. */
#include "benchmarks/speed/parts.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/platform/file.h"

#include <stdio.h>

static const struct {
    const char *name;
    bool (*measure)(const Workload *workload, Error *error);
} PARTS[] = {{"perft", measure_perft},
             {"search", measure_search},
             {"threads", measure_threads},
             {"jobs", measure_jobs}};

static bool read_positions(Workload *workload, const char *path, Error *error) {
    Text file = {0};
    bool ok = file_read_text(path, MEBIBYTE, &file, error);
    Span rest = text_span(&file);
    Span line;
    while (ok && workload->count < WORKLOAD_GAMES && span_next_word(&rest, "\r\n", &line)) {
        if (line.start[0] == '#')
            continue;
        Game *game = kfen_read(line, rules_of_preset(PRESET_STANDARD), error);
        workload->games[workload->count++] = game;
        ok = game != NULL;
    }
    text_destroy(&file);
    return ok;
}

int main(int count, char **words) {
    Workload start = {"`startpos`", 1, {deployment_start_game((RuleChoice){0})}};
    Workload middle = {.name = "middle games"};
    Error error;
    bool ok = read_positions(&middle, "data/positions.txt", &error);
    int measured = 0;
    for (size_t part = 0; ok && part < sizeof PARTS / sizeof *PARTS; part++) {
        if (count > 1 && strcmp(words[1], PARTS[part].name) != 0)
            continue;
        if (!measured++)
            race_print_heading();
        ok = PARTS[part].measure(&start, &error) && PARTS[part].measure(&middle, &error);
    }
    ok = ok && (measured || error_set(&error, "the parts are perft, search, threads and jobs"));
    if (!ok)
        fprintf(stderr, "speed benchmark: %s\n", error.message);
    game_destroy(start.games[0]);
    for (int index = 0; index < middle.count; index++)
        game_destroy(middle.games[index]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
