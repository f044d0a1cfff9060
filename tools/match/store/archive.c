#include "tools/match/store/archive.h"

#include "src/platform/clock.h"
#include "tools/match/store/bout_pgn.h"
#include "tools/match/store/results_file.h"
#include "tools/match/store/terms.h"

static bool check_apart(const Appender *file, const char *other_path, Error *error) {
    return !appender_writes_to(file, other_path) ||
           error_set(error, "%s: one file cannot serve two flags", quote_path(file->path).text);
}

bool archive_open(Archive *archive, const Settings *settings, Error *error) {
    Appender *results = &archive->results;
    Appender *pgn = &archive->pgn;
    Appender *log = &archive->log.file;
    const char *openings = settings->openings.path;
    archive->log.start = clock_milliseconds();
    return appender_open(results, settings->results_path, true, error) &&
           appender_open(pgn, settings->pgn.path, false, error) &&
           appender_open(log, settings->log.path, false, error) &&
           check_apart(results, pgn->path, error) && check_apart(results, log->path, error) &&
           check_apart(pgn, log->path, error) && check_apart(pgn, openings, error) &&
           check_apart(log, openings, error) &&
           (settings->log.append || appender_truncate(log, 0, error));
}

void archive_close(Archive *archive) {
    appender_close(&archive->results);
    appender_close(&archive->pgn);
    appender_close(&archive->log.file);
    json_decref(archive->terms);
    archive->terms = NULL;
}

typedef struct {
    json_t *terms;
    Ledger *ledger;
} Resumption;

static bool take_earlier_game(void *context, const ResultLine *line, Error *error) {
    Resumption *resumption = context;
    return terms_check(line->settings, resumption->terms, "on the command line", error) &&
           ledger_add(resumption->ledger, line, error);
}

bool archive_resume(Archive *archive, const Settings *settings, const Openings *openings,
                    Ledger *ledger, Error *error) {
    archive->terms = terms_create(settings, openings);
    if (!archive->terms)
        return error_set(error, "out of memory");
    Resumption resumption = {archive->terms, ledger};
    if (!results_file_resume(&archive->results, (ResultSink){take_earlier_game, &resumption},
                             error))
        return false;
    /* The games of earlier runs will not be written again, so a resumed match keeps them. */
    return settings->pgn.append || ledger->played || appender_truncate(&archive->pgn, 0, error);
}

bool archive_add(Archive *archive, const Bout *bout, Error *error) {
    Text result = {0};
    Text pgn = {0};
    ResultLine line = bout->line;
    line.settings = archive->terms;
    if (archive->results.path)
        result_line_write(&result, &line);
    if (archive->pgn.path)
        bout_pgn_write(&pgn, bout);
    bool added = appender_add(&archive->results, &result, error) &&
                 appender_add(&archive->pgn, &pgn, error) &&
                 appender_sync(&archive->results, error);
    text_destroy(&result);
    text_destroy(&pgn);
    return added;
}
