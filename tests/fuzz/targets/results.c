/* Results files, read as `marengo-match report` reads them. */
#include "tests/fuzz/harness.h"
#include "tools/match/report/report.h"
#include "tools/match/store/results_file.h"
#include "tools/match/store/terms.h"

#include <stdio.h>

typedef struct {
    json_t *terms;
    Plan plan;
    Ledger ledger;
} Reading;

static void check_rewriting(const ResultLine *line) {
    Text first = {0};
    Text second = {0};
    ResultLine again;
    Error error;
    result_line_write(&first, line);
    fuzz_require(result_line_read(text_span(&first), &again, &error), error.message);
    result_line_write(&second, &again);
    fuzz_check_same(&first, &second);
    result_line_destroy(&again);
    text_destroy(&first);
    text_destroy(&second);
}

static bool take_game(void *context, const ResultLine *line, Error *error) {
    Reading *reading = context;
    check_rewriting(line);
    if (!reading->terms) {
        if (!terms_read_plan(line->settings, &reading->plan, error))
            return false;
        reading->terms = json_incref(line->settings);
        ledger_init(&reading->ledger, &reading->plan);
    }
    return terms_check(line->settings, reading->terms, "above", error) &&
           ledger_add(&reading->ledger, line, error);
}

void fuzz_one(Span input) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fuzz_file(input));
    Reading reading = {0};
    Text report = {0};
    Error error;
    if (!results_file_read(path, (ResultSink){take_game, &reading}, &error))
        fuzz_check_refusal(&error);
    else if (reading.terms)
        report_write(&report, &reading.ledger, tiebreak_default_order());
    text_destroy(&report);
    ledger_destroy(&reading.ledger);
    json_decref(reading.terms);
}
