/* Draws a ui on the terminal. */
#pragma once

#include "tools/play/screen/ui_state.h"

/* A word on the last line that can be clicked. */
typedef struct {
    Span command;
    int left, width;
} Button;

enum { MAX_BUTTONS = 8, MIN_COLUMNS = 80, MIN_LINES = 24 };

/* Where things go in a terminal of the present size. */
typedef struct {
    bool flipped;
    int cell_width, cell_height;
    int panel_left, panel_width;
    int message_top, message_lines;
    Button buttons[MAX_BUTTONS]; /* the first ends the turn, where a person can */
    int button_count;
} Layout;

Layout draw_layout(const PlaySession *session);

/* The square at a place on the screen, or NO_SQUARE. */
Square draw_square_at(const Layout *layout, int line, int column);

/* How many lines a text takes across the screen. */
int draw_height(const Text *text);

void draw_screen(const UiState *ui);
