/* The command line of marengo-play. */
#pragma once

#include "src/base/error.h"
#include "src/game/rules.h"

enum { STRONGEST_LEVEL = 10, DEFAULT_LEVEL = 3, SETUP_DEFAULT = -1, SETUP_FREE = -2 };

/* Bit n is set when a person plays side n. */
typedef enum { PEOPLE_NONE, PEOPLE_NORTH, PEOPLE_SOUTH, PEOPLE_BOTH } People;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorUse;

typedef struct {
    People people;
    int level, seed, move_milliseconds;
    int turn_limit; /* 0 for none */
    RuleChoice rules;
    int setup;                 /* a deployment's index, or SETUP_DEFAULT or SETUP_FREE */
    const char *load, *engine; /* NULL if not given */
    ColorUse color;
    bool ascii, plain, help, version;
    /* What was asked for outright beats what a saved game brings. */
    bool people_given, level_given, rules_given, turn_limit_given;
} PlayOptions;

/* Also heeds NO_COLOR. */
bool play_options_parse(PlayOptions *options, int count, char **arguments, Error *error);

const char *play_options_help(void);
