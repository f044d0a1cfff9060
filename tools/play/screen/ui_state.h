/* The state of the full-screen frontend, and what each gesture does to it. */
#pragma once

#include "tools/play/game/session.h"
#include "tools/play/screen/cursor.h"

typedef struct {
    PlaySession *session;
    Cursor cursor;
    Text line;     /* typed so far */
    Text caption;  /* of what is under the cursor, or being typed */
    Text warnings; /* for the present position */
    int page_top;  /* the first line of the session's page that shows */
} UiState;

/* Enter, on whatever is under the cursor. */
void ui_confirm(UiState *ui);

/* Escape. */
void ui_cancel(UiState *ui);

/* A click on a square, or its name typed. */
void ui_click(UiState *ui, Square square);

/* An arrow; `freely` goes square by square. */
void ui_move_cursor(UiState *ui, int rows, int columns, bool freely);

/* Tab (1), or Shift-Tab (-1). */
void ui_cycle(UiState *ui, int direction);
