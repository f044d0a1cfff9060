/* A file of results, a game a line. Error messages start with the path. */
#pragma once

#include "src/record/results/result_line.h"
#include "tools/match/store/appender.h"

/* Takes each game of a file in turn; false ends the reading. */
typedef struct {
    bool (*take)(void *context, const ResultLine *line, Error *error);
    void *context;
} ResultSink;

/* Reads a file or a pipe. Blank lines, remarks and a torn last line are skipped. */
bool results_file_read(const char *path, ResultSink sink, Error *error);

/* Locks the file against other runners for as long as it is open, and reads it. Only if all of it
 * is sound does it cut off a torn last line, so that games can be added. */
bool results_file_resume(const Appender *file, ResultSink sink, Error *error);
