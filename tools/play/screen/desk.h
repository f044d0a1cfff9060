/* The state of the full-screen frontend, which its keys change and its drawing shows. */
#pragma once

#include "tools/play/game/table.h"
#include "tools/play/screen/picker.h"

typedef struct {
    Table *table;
    Picker picker;
    Text line;    /* typed so far */
    Text caption; /* of what is under the cursor, or being typed */
    int page_top; /* the first line of the table's page that shows */
} Desk;

/* A word on the last line that can be clicked. */
typedef struct {
    Span command;
    int left, width;
} Button;

enum { MOST_BUTTONS = 8, LEAST_COLUMNS = 80, LEAST_LINES = 24 };

/* Where things go in a terminal of the present size. */
typedef struct {
    int cell_width, cell_height;
    int panel_left, panel_width;
    int message_top, message_lines;
    Button buttons[MOST_BUTTONS]; /* the first ends the turn, where a person can */
    int button_count;
} Layout;
