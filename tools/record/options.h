/* The command line of marengo-record. */
#pragma once

#include "src/record/io/writer.h"

typedef enum {
    TASK_HELP,
    TASK_VERSION,
    TASK_CONVERT,
    TASK_CHECK,
    TASK_ANNOTATE,
    TASK_SVG,
    TASK_HTML
} Task;

typedef enum { STATUS_DONE, STATUS_BAD_RECORD, STATUS_TROUBLE } Status;

enum { MAX_GIVEN_TAGS = 100, LAST_TURN = -1 };

/* The strings point into the arguments. */
typedef struct {
    Task task;
    const char *input;
    const char *output; /* NULL for standard output */
    RecordFormat format;
    bool misnamed; /* --to asks for another format than the output's extension */
    RuleChoice rules;
    int64_t game; /* from 1; 0 if none is chosen */
    int64_t turn;
    Tag tags[MAX_GIVEN_TAGS];
    size_t tag_count;
    const char *engine;                 /* NULL for the default one */
    int64_t nodes, depth, milliseconds; /* 0 for no limit */
    int64_t timeout_seconds;
    bool quiet;
} Options;

const char *options_help(void);
bool options_parse(Options *options, int count, char **arguments, Error *error);
