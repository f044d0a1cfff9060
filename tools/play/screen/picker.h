/* Choosing an action in two steps: a unit, and then its square. It knows nothing of terminals. */
#pragma once

#include "src/game/action.h"
#include "src/game/position.h"

typedef struct {
    Square cursor;       /* NO_SQUARE while it rests on ending the turn */
    Square held;         /* the unit that was picked up, or NO_SQUARE */
    Square homes[SIDES]; /* where each side's cursor last was */
} Picker;

void picker_init(Picker *picker);

/* Finds the cursor a place in a new position. A unit that owes a retreat is picked up. */
void picker_reset(Picker *picker, const Position *position);

/* Puts the cursor on a legal action. */
void picker_show(Picker *picker, Action action);

/* To the next stop (1) or the one before (-1). */
void picker_cycle(Picker *picker, const Position *position, int direction);

/* To the nearest stop that way. */
void picker_walk(Picker *picker, const Position *position, int rows, int columns);

/* To the next square that way, stop or not. */
void picker_roam(Picker *picker, Side side, int rows, int columns);

/* Picks up the unit under the cursor, if it can move. */
bool picker_take(Picker *picker, const Position *position);
void picker_put_back(Picker *picker);

/* The legal action under the cursor, if there is one. */
bool picker_action(const Picker *picker, const Position *position, Action *action);

/* Where the unit in hand can go. */
Bitboard picker_destinations(const Picker *picker, const Position *position);
