/* What choosing with the cursor means: in play, in the free set-up, and for a watcher. */
#pragma once

#include "tools/play/screen/desk.h"

/* Enter, on whatever is under the cursor. */
void choices_confirm(Desk *desk);

/* Escape. */
void choices_cancel(Desk *desk);

/* A click on a square, or its name typed. */
void choices_point(Desk *desk, Square square);

/* An arrow; `freely` goes square by square. */
void choices_steer(Desk *desk, int rows, int columns, bool freely);

/* Tab (1), or Shift-Tab (-1). */
void choices_cycle(Desk *desk, int direction);
