#include "benchmarks/speed/workload.h"

#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/platform/file.h"

bool workload_read(Workload *workload, const char *path, Error *error) {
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
    return ok && (workload->count || error_set(error, "%s has no position", path));
}

bool workloads_load(Workload workloads[WORKLOADS], Error *error) {
    Game *start = deployment_start_game((RuleChoice){.preset = PRESET_STANDARD});
    if (!start)
        return error_set(error, "out of memory");
    workloads[WORKLOAD_START] = (Workload){"`startpos`", 1, {start}};
    workloads[WORKLOAD_MIDDLE].name = "middle games";
    return workload_read(&workloads[WORKLOAD_MIDDLE], "data/positions.txt", error);
}

void workload_destroy(Workload *workload) {
    for (int index = 0; index < workload->count; index++)
        game_destroy(workload->games[index]);
}
