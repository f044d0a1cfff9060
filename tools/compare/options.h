/* The command line of marengo-compare. */
#pragma once

#include "src/base/error.h"
#include "src/game/rules.h"

enum { ENGINES = 2, MAX_ENGINE_OPTIONS = 64 };

/* The exit statuses. */
typedef enum { VERDICT_AGREE, VERDICT_DIFFER, VERDICT_TROUBLE } Verdict;

typedef enum { TASK_HELP, TASK_VERSION, TASK_PERFT, TASK_MOVES } Task;

typedef struct {
    const char *name, *value; /* no value for a button */
} EngineOption;

/* Its strings point into the arguments. */
typedef struct {
    Task task;
    const char *engines[ENGINES];
    const char *source; /* the position, or the file of games */
    int depth, workers;
    int64_t timeout_milliseconds; /* for each reply; 0 for none */
    bool full_game, verbose;
    RuleChoice rules;
    EngineOption engine_options[MAX_ENGINE_OPTIONS];
    int engine_option_count;
} Options;

const char *options_help(void);

bool options_parse(Options *options, int count, char **arguments, Error *error);
