/* The formats other than PGN, for source_read. */
#pragma once

#include "tools/record/input/source.h"

ReadStatus action_list_read(GameSource *source, GameRecord *tree, Error *error);
bool action_list_read_one(Span line, RuleChoice rules, GameRecord *tree, Error *error);

ReadStatus results_read(GameSource *source, GameRecord *tree, Error *error);

/* Takes the rest of the file. */
bool single_game_read(GameSource *source, GameRecord *tree, Error *error);
