/* Reads the position or the games that the user names. `rules` only helps to read them: nothing
 * in a file sets an engine's rules. The caller destroys `records`, also after a failure. */
#pragma once

#include "tools/compare/record.h"

/* From startpos, a KFEN string or a file, as one game without actions. */
bool input_read_position(Records *records, const char *source, RuleChoice rules, Error *error);

/* From a file, or standard input for "-". There is at least one game. */
bool input_read_games(Records *records, const char *path, RuleChoice rules, Error *error);
