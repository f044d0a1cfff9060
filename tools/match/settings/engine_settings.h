/* What -engine and -each say about one engine. Strings point into the command line. */
#pragma once

#include "tools/match/settings/time_control.h"
#include "tools/match/settings/values.h"

enum { MAX_ASSIGNMENTS = 128 };

/* "NAME=VALUE" or "NAME" each, in the order given, with no name twice. */
typedef struct {
    const char *items[MAX_ASSIGNMENTS];
    int count;
} Assignments;

typedef struct {
    const char *command, *arguments, *folder, *name; /* NULL where not given */
    Assignments variables, options;
    TimeControl time;
    int64_t timeout; /* in milliseconds, for waits that no clock bounds; 0 for the defaults */
    bool restart;    /* for each game */
} EngineSettings;

void engine_settings_init(EngineSettings *engine);

/* Later words override earlier ones. */
bool engine_settings_read(EngineSettings *engine, Arguments words, Error *error);

/* Fills in the defaults that depend on other keys. */
bool engine_settings_complete(EngineSettings *engine, Error *error);

/* Good as long as the settings are. */
Launch engine_settings_launch(const EngineSettings *engine);

Span assignment_name(const char *assignment);

/* NULL if there is no '='. */
const char *assignment_value(const char *assignment);
