/* Taking the terminal over with ncurses, and giving it back. */
#pragma once

#include "tools/play/view/board_view.h"

#include <curses.h>

/* The curses of macOS knows only four buttons, so there the wheel scrolls only up. */
#ifndef BUTTON5_PRESSED
#define BUTTON5_PRESSED 0
#endif

/* The left and right buttons, and the wheel. */
#define CLICKS (BUTTON1_PRESSED | BUTTON3_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)

/* NULL, with nothing changed, unless both input and output are a terminal that can draw. */
SCREEN *terminal_open(bool color);
void terminal_close(SCREEN *terminal);

attr_t terminal_attributes(Hue hue, FontWeight weight);
