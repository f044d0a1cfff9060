/* A running match or tournament: hands its games to threads, and takes in their results. */
#pragma once

#include "tools/match/settings/settings.h"

/* The exit statuses. */
typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_REFUSED } MatchStatus;

/* Reads the openings, tries and names the engines, opens the files, and resumes from the results.
 * Then it plays to the end, and prints the report. On SIGINT or SIGTERM it prints the report at
 * once, and the program ends by that signal. */
MatchStatus tournament_play(Settings *settings, Error *error);
