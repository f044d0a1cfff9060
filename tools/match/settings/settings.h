/* All that the command line says. Strings point into it. */
#pragma once

#include "src/game/rules.h"
#include "tools/common/offer.h"
#include "tools/match/event/schedule.h"
#include "tools/match/event/tiebreak.h"
#include "tools/match/settings/engine_settings.h"

enum { MAX_CONCURRENCY = 1024 };

typedef enum { TASK_PLAY, TASK_REPORT, TASK_HELP, TASK_VERSION } Task;

typedef struct {
    const char *path; /* NULL for the built-in book */
    bool shuffled;
    int start; /* from 1 */
} OpeningSettings;

/* Scores are in hundredths of an infantry. A rule whose `turns` is 0 is off. */
typedef struct {
    int after; /* turns played from the opening */
    int turns; /* of each engine */
    int score;
} DrawRule;

typedef struct {
    int turns; /* of the loser */
    int score;
    bool two_sided;
} ResignRule;

typedef struct {
    const char *path; /* NULL for none */
    bool append;
} Output;

typedef struct {
    Task task;

    /* These decide the games, so a results file holds them. */
    Plan plan; /* its names are filled in once the engines have said theirs */
    EngineSettings engines[MAX_ENGINES];
    RuleChoice rules;
    OpeningSettings openings;
    uint64_t seed;
    int max_turns; /* 0 for no limit */
    DrawRule draw;
    ResignRule resign;

    /* These may change from one run of a match to the next. */
    int concurrency;
    Shard shard;
    int64_t duration;    /* in milliseconds; 0 for no limit */
    int rating_interval; /* in games; 0 for no reports on the way */
    bool quiet;
    TiebreakOrder tiebreaks;
    const char *results_path, *event, *site;
    Output pgn, log;

    /* The words that belong to no flag: engines, or the files to report on. */
    const char **operands;
    int operand_count;
} Settings;

/* Reads the arguments after the program's name, which must outlive the settings. NULL on failure.
 */
Settings *settings_create(Arguments arguments, Error *error);
void settings_destroy(Settings *settings);
