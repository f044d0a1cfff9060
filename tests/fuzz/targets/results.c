/* Results files, read as `marengo-match report` reads them. */
#include "tests/fuzz/harness.h"
#include "tools/match/files/results_file.h"
#include "tools/match/report/report.h"

#include <stdio.h>

static bool check_rewriting(void *context, GameRecord *record, const MatchInfo *info,
                            Error *error) {
    (void)context;
    Text first = {0};
    Text second = {0};
    GameRecord again = {0};
    MatchInfo its_info = {0};
    results_write(&first, record, info);
    fuzz_require(results_read(text_span(&first), false, &again, &its_info, error), error->message);
    results_write(&second, &again, &its_info);
    fuzz_check_same(&first, &second);
    record_destroy(&again);
    match_info_destroy(&its_info);
    text_destroy(&first);
    text_destroy(&second);
    return true;
}

void fuzz_one(Span input) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fuzz_file(input));
    MergedResults merged = {0};
    Text report = {0};
    Error error;
    if (!results_file_merge(&merged, path, &error))
        fuzz_check_refusal(&error);
    else if (merged.settings)
        report_write(&report, &merged.scoreboard,
                     &(Settings){.tiebreaks = tiebreak_default_order()});
    if (!results_file_read(path, (ResultSink){check_rewriting, NULL, true}, &(int64_t){0}, &error))
        fuzz_check_refusal(&error);
    text_destroy(&report);
    merged_results_destroy(&merged);
}
