/* Draws a desk on the terminal. */
#pragma once

#include "tools/play/screen/desk.h"

Layout draw_layout(const Table *table);

/* The square at a place on the screen, or NO_SQUARE. */
Square draw_square_at(const Layout *layout, int line, int column);

/* How many lines a text takes across the screen. */
int draw_height(const Text *text);

void draw_desk(const Desk *desk);
