/* A position of a game as an SVG file. */
#pragma once

#include "src/record/record.h"

/* Draws the main line after the turn with this number: 0 is the first position, and a negative
 * number the last. It fails if the game has no such turn. */
bool svg_write(Text *text, const GameRecord *record, int64_t turn, Error *error);

/* An arrow, or a ring where the two squares are one. The colour goes into the file as it is. */
typedef struct {
    Square from, to;
    const char *color;
} SvgMark;

typedef struct {
    const SvgMark *items;
    size_t count;
} SvgMarks;

/* Draws the last position, with these on top. */
void svg_write_marked(Text *text, const GameRecord *record, SvgMarks marks);
