/* Takes each game's first position and main line out of PGN, and skips all else. Unlike
 * pgn_read it replays nothing: what is legal is for the engines to say. */
#pragma once

#include "tools/compare/record.h"

bool main_lines_read(Records *records, Span pgn, RuleChoice rules, Error *error);
