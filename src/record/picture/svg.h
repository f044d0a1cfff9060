/* A position of a game as an SVG file. */
#pragma once

#include "src/record/record.h"

/* Draws the main line after the turn with this number: 0 is the first position, and a negative
 * number the last. It fails if the game has no such turn. */
bool svg_write(Text *text, const GameRecord *record, int64_t turn, Error *error);
