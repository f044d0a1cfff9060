/* A file of results, a game a line. Error messages start with the path. */
#pragma once

#include "src/record/results/results.h"
#include "tools/match/event/scoreboard.h"

/* Takes each game of a file in turn; false ends the reading. */
typedef struct {
    bool (*take)(void *context, GameRecord *record, const MatchInfo *info, Error *error);
    void *context;
    bool replay; /* or else the records are read unchecked */
} ResultSink;

/* A last line that was cut short is passed over with a notice; `torn_offset` then gets its place,
 * in bytes, and else -1. */
bool results_file_read(const char *path, ResultSink sink, int64_t *torn_offset, Error *error);

/* The games of one match, from any number of files. Starts zeroed. */
typedef struct {
    json_t *settings; /* those of the first game read; NULL until then */
    json_t *contents; /* the first that a game gave; NULL until then */
    bool allow_changes;
    Quote path; /* of its file */
    Event event;
    Scoreboard scoreboard;
} MergedResults;

bool results_file_merge(MergedResults *merged, const char *path, Error *error);
void merged_results_destroy(MergedResults *merged);
