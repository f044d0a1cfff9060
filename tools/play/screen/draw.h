/* Takes the terminal over with ncurses, draws a ui on it, and gives it back. */
#pragma once

#include "tools/play/game/session.h"
#include "tools/play/screen/cursor.h"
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

/* The state of the full-screen frontend. */
typedef struct {
    PlaySession *session;
    Cursor cursor;
    Text line;     /* typed so far */
    Text caption;  /* of what is under the cursor, or being typed */
    Text warnings; /* for the present position */
    int page_top;  /* the first line of the session's page that shows */
} UiState;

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
