/* What engines answer: greetings, search reports, best moves and perft tables. */
#include "src/notation/notation.h"
#include "tests/fuzz/harness.h"
#include "tools/common/connection.h"
#include "tools/compare/counts.h"

#include <stdlib.h>

static bool lies_within(Span part, const char *line) {
    return part.start >= line && part.start + part.length <= line + strlen(line);
}

static void read_line(const char *line, SearchInfo *info, PerftReply *perft) {
    Span part;
    Error error;
    InfoLine found;
    if (reply_read_info(line, info, &found))
        fuzz_require(found.rank >= 1 && (!found.pv.start || lies_within(found.pv, line)),
                     "a line has a rank, and its actions are in it");
    fuzz_require(info->depth >= 0 && info->nodes >= 0 && info->milliseconds >= 0, "no negatives");
    if (reply_read_option(line, &part))
        fuzz_require(lies_within(part, line), "the name is in the line");
    if (reply_read_bestmove(line, &part)) {
        fuzz_require(lies_within(part, line), "the actions are in the line");
        if (!notation_read_turn(part, &(Turn){0}, &error))
            fuzz_check_refusal(&error);
    }
    if (reply_is_error(line)) {
        static const char *const variables[] = {"KEY=value\nname"};
        EngineConnection connection = {.launch = {.variables = variables, .variable_count = 1}};
        error_set(&error, "%s", connection_quote(&connection, line).text);
        fuzz_check_refusal(&error);
    }
    perft_reply_read(perft, line);
}

void fuzz_one(Span input) {
    SearchInfo info = {0};
    Counts counts = {0};
    PerftReply perft = {.counts = &counts, .depth = 2};
    for (Span span; span_next_word(&input, "\n", &span);) {
        char *line = strndup(span.start, span.length);
        fuzz_require(line, "memory");
        read_line(line, &info, &perft);
        free(line);
    }
    counts_sort(&counts);
    fuzz_require(counts_next_extra(&counts, &counts, 0) == counts.size,
                 "the search finds every sorted row");
    counts_destroy(&counts);
}
