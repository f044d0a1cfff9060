/* The command line of marengo-play. */
#pragma once

#include "src/base/flags.h"
#include "src/game/rules.h"

enum { STRONGEST_LEVEL = 10, SETUP_DEFAULT = -1, SETUP_FREE = -2, SETUP_LEVEL = -3 };

/* Bit n is set when a person plays side n. */
typedef enum { PEOPLE_NONE, PEOPLE_NORTH, PEOPLE_SOUTH, PEOPLE_BOTH } People;

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorUse;

typedef struct {
    People people;
    int level, seed, move_milliseconds;
    int turn_limit; /* 0 for none */
    RuleChoice rules;
    int setup;                 /* a deployment's index, or one of the SETUP constants */
    const char *load, *engine; /* NULL if not given */
    int game_number;           /* in the loaded file, from 1; 0 if not given */
    ColorUse color;
    bool ascii, plain, flip;
    /* What was given overrides what a saved game says. */
    bool people_given, level_given, rules_given, turn_limit_given;
} PlayOptions;

/* Also reads NO_COLOR. It ends the program unless there is a game to play. */
PlayOptions play_options_read(char **arguments);

/* The values of --side and --setup, which the game's commands take too. */
bool play_options_read_side(Span word, People *people, Error *error);
bool play_options_read_setup(Span word, int *setup, Error *error);
