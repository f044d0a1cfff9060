/* The command line of marengo-record. */
#pragma once

#include "src/record/io/writer.h"
#include "tools/common/uci_client.h"

typedef enum { TASK_CONVERT, TASK_CHECK, TASK_ANNOTATE, TASK_SVG, TASK_HTML } Task;

enum { LAST_TURN = -1 };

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
    Tags tags;          /* the caller destroys them */
    const char *engine; /* NULL for the default one */
    GoLimits limits;
    int64_t timeout_seconds;
    bool overwrite, quiet;
} Options;

/* It ends the program unless there is work to do. */
Options options_read(char **arguments);
