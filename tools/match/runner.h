/* Runs a match on as many threads as it has boards. */
#pragma once

#include "tools/match/director.h"

/* Plays to the end, and prints the report. On SIGINT or SIGTERM it prints the report at once, and
 * the program ends by that signal. */
bool runner_run(Director *director, Error *error);
