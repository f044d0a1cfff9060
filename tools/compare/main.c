#include "src/base/version.h"
#include "src/platform/stream.h"
#include "src/platform/system.h"
#include "tools/compare/moves.h"
#include "tools/compare/perft.h"

#include <stdio.h>

static Verdict run(const CompareOptions *options, Error *error) {
    if (options->task == COMPARE_PERFT)
        return compare_perft(options, error);
    if (options->task == COMPARE_MOVES)
        return compare_moves(options, error);
    Text text = {0};
    if (options->task == COMPARE_HELP)
        flags_write_help(&text, &compare_command_line);
    else
        text_append(&text, "marengo-compare " MARENGO_VERSION "\n");
    fputs(text_string(&text), stdout);
    text_destroy(&text);
    return VERDICT_AGREE;
}

int main(int count, char **arguments) {
    (void)count;
    system_init();
    CompareOptions options;
    Error error;
    if (!compare_options_parse(&options, arguments, &error)) {
        fprintf(stderr, "marengo-compare: %s\nTry 'marengo-compare --help'.\n", error.message);
        return VERDICT_TROUBLE;
    }
    Verdict verdict = run(&options, &error);
    if (verdict != VERDICT_TROUBLE && !stream_flush_stdout(&error))
        verdict = VERDICT_TROUBLE;
    if (verdict == VERDICT_TROUBLE)
        fprintf(stderr, "marengo-compare: %s\n", error.message);
    return (int)verdict;
}
