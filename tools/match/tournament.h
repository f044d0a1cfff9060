/* A running match or tournament: hands its games to threads, and takes in their results. */
#pragma once

#include "tools/match/settings/settings.h"

typedef struct Tournament Tournament;

/* Reads the openings, tries and names the engines, opens the files, and resumes from the results.
 * The settings must outlive it. NULL on failure. */
Tournament *tournament_create(Settings *settings, Error *error);
void tournament_destroy(Tournament *tournament);

/* Plays to the end, and prints the report. On SIGINT or SIGTERM it prints the report at once, and
 * the program ends by that signal. */
bool tournament_run(Tournament *tournament, Error *error);
