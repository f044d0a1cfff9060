/* A position of a game as an SVG file. */
#pragma once

#include "src/record/record.h"

/* An arrow, or a ring where the two squares are one. The colour goes into the file as it is. */
typedef struct {
    Square from, to;
    const char *color;
} SvgMark;

typedef struct {
    const SvgMark *items;
    size_t count;
} SvgMarks;

/* Draws the main line's last position, with the marks on top. */
void svg_write(Text *text, const GameRecord *record, SvgMarks marks);
