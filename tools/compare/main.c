#include "src/base/version.h"
#include "tools/compare/replay.h"
#include "tools/compare/walk.h"

#include <stdio.h>

static Verdict run(const Options *options, Error *error) {
    if (options->task == TASK_PERFT)
        return walk_run(options, error);
    if (options->task == TASK_MOVES)
        return replay_run(options, error);
    fputs(options->task == TASK_HELP ? options_help() : "marengo-compare " MARENGO_VERSION "\n",
          stdout);
    return VERDICT_AGREE;
}

int main(int count, char **arguments) {
    Options options;
    Error error;
    if (!options_parse(&options, count, arguments, &error)) {
        fprintf(stderr, "marengo-compare: %s\nTry 'marengo-compare --help'.\n", error.message);
        return VERDICT_TROUBLE;
    }
    Verdict verdict = run(&options, &error);
    if ((fflush(stdout) || ferror(stdout)) && verdict != VERDICT_TROUBLE) {
        error_set(&error, "cannot write to standard output");
        verdict = VERDICT_TROUBLE;
    }
    if (verdict == VERDICT_TROUBLE)
        fprintf(stderr, "marengo-compare: %s\n", error.message);
    return (int)verdict;
}
