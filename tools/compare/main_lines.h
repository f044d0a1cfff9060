/* Takes each game's first position and main line out of PGN, and skips all else. */
#pragma once

#include "tools/compare/record.h"

bool main_lines_read(Records *records, Span pgn, RuleChoice rules, Error *error);
