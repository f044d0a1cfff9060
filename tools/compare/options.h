/* The command line of marengo-compare. */
#pragma once

#include "src/base/flags.h"
#include "src/game/rules.h"

enum { ENGINES = 2, MAX_ENGINE_OPTIONS = 64 };

/* The exit statuses. */
typedef enum { VERDICT_AGREE, VERDICT_DIFFER, VERDICT_TROUBLE } Verdict;

typedef enum { COMPARE_HELP, COMPARE_VERSION, COMPARE_PERFT, COMPARE_MOVES } CompareTask;

typedef struct {
    char name[256];
    const char *value; /* NULL for a button */
} EngineOption;

/* Its strings point into the arguments. */
typedef struct {
    CompareTask task;
    const char *engines[ENGINES];
    const char *source; /* the position, or the file of games */
    int depth, workers;
    int64_t timeout_milliseconds; /* for each reply; 0 for none */
    bool full_game, verbose;
    RuleChoice rules;
    const char *house_rules; /* as given, or NULL */
    EngineOption engine_options[MAX_ENGINE_OPTIONS];
    int engine_option_count;
} CompareOptions;

extern const CommandLine compare_command_line;

bool compare_options_parse(CompareOptions *options, char **arguments, Error *error);
