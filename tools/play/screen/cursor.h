/* Choosing an action in two steps: a unit, and then its square. It knows nothing of terminals. */
#pragma once

#include "src/game/action.h"
#include "src/game/position.h"

typedef struct {
    Square square;       /* NO_SQUARE while it rests on ending the turn */
    Square selected;     /* the unit that was picked up, or NO_SQUARE */
    Square homes[SIDES]; /* where each side's cursor last was */
} Cursor;

void cursor_init(Cursor *cursor);

/* Finds the cursor a place in a new position. A unit that owes a retreat is picked up. */
void cursor_reset(Cursor *cursor, const Position *position);

/* Puts the cursor on a legal action. */
void cursor_show(Cursor *cursor, Action action);

/* To the next stop (1) or the one before (-1). */
void cursor_cycle(Cursor *cursor, const Position *position, int direction);

/* To the nearest stop that way. Down the screen, the last one is the button that ends the turn. */
void cursor_jump(Cursor *cursor, const Position *position, int rows, int columns, bool down);

/* To the next square that way, stop or not. */
void cursor_step(Cursor *cursor, Side side, int rows, int columns);

/* Picks up the unit under the cursor, if it can move. */
bool cursor_select(Cursor *cursor, const Position *position);
void cursor_deselect(Cursor *cursor);

/* The legal action under the cursor, if there is one. */
bool cursor_action(const Cursor *cursor, const Position *position, Action *action);

/* Where the unit in hand can go. */
Bitboard cursor_destinations(const Cursor *cursor, const Position *position);
