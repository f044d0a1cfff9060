/* Adds the engine's scores, glyphs and better turns to a game's main line. */
#pragma once

#include "tools/record/analyst.h"
#include "tools/record/console.h"

/* After a failure the record is only fit to be destroyed. */
bool annotate_game(Analyst *analyst, GameRecord *record, int64_t number, Console *console,
                   Error *error);
