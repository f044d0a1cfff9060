#include "tools/match/report/merge.h"

#include "tools/match/report/report.h"
#include "tools/match/store/results_file.h"
#include "tools/match/store/terms.h"

/* The first game that is read gives the terms and the plan. */
typedef struct {
    const char *path; /* being read */
    json_t *terms;
    char source[sizeof "in " + sizeof(Quote)];
    Plan plan;
    Ledger ledger;
} Merger;

static bool take_game(void *context, const ResultLine *line, Error *error) {
    Merger *merger = context;
    if (!merger->terms) {
        if (!terms_read_plan(line->settings, &merger->plan, error))
            return false;
        merger->terms = json_incref(line->settings);
        snprintf(merger->source, sizeof merger->source, "in %s", quote_path(merger->path).text);
        ledger_init(&merger->ledger, &merger->plan);
    }
    return terms_check(line->settings, merger->terms, merger->source, error) &&
           ledger_add(&merger->ledger, line, error);
}

bool merge_write_report(Text *text, const Settings *settings, Error *error) {
    Merger merger = {0};
    bool sound = true;
    for (int index = 0; sound && index < settings->operand_count; index++) {
        merger.path = settings->operands[index];
        sound = results_file_read(merger.path, (ResultSink){take_game, &merger}, error);
    }
    sound = sound && (merger.terms || error_set(error, "there is no game to report on"));
    if (sound)
        report_write(text, &merger.ledger, settings->tiebreaks);
    ledger_destroy(&merger.ledger);
    json_decref(merger.terms);
    return sound;
}
