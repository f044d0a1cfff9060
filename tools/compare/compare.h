/* The two commands of marengo-compare, and their options. */
#pragma once

#include "src/base/error.h"
#include "src/game/rules.h"

enum { ENGINES = 2, MAX_ENGINE_OPTIONS = 64 };

/* The exit statuses. */
typedef enum { VERDICT_AGREE, VERDICT_DIFFER, VERDICT_TROUBLE } Verdict;

typedef enum { COMPARE_PERFT, COMPARE_MOVES } CompareTask;

typedef struct {
    char name[256];
    const char *value; /* NULL for a button */
} EngineOption;

/* Its strings point into the arguments. */
typedef struct {
    CompareTask task;
    const char *engines[ENGINES];
    const char *source; /* the position, or the file of games */
    int64_t depth;
    int workers;
    int64_t timeout_milliseconds; /* for each reply; 0 for none */
    bool full_game, verbose;
    RuleChoice rules;
    const char *house_rules; /* as given, or NULL */
    EngineOption engine_options[MAX_ENGINE_OPTIONS];
    int engine_option_count;
} CompareOptions;

/* Both report on standard output, and set the error on trouble. The first compares counts, and
 * walks down to where they differ; the second compares the legal actions along recorded games. */
Verdict compare_perft(const CompareOptions *options, Error *error);
Verdict compare_moves(const CompareOptions *options, Error *error);
