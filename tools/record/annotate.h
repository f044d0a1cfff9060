/* Adds the engine's scores to a game's main line, and to each bad turn a glyph, the reason and a
 * better turn. */
#pragma once

#include "tools/common/review.h"

/* `number` is the game's, for messages. After a failure the record is only fit to be destroyed. */
bool annotate_game(Reviewer *reviewer, GameRecord *record, int64_t number, Error *error);
