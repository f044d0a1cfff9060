/* A position and its actions in the form that a learner takes; include/marengo.h has the layout. */
#pragma once

#include "src/game/position.h"

enum { PASS_INDEX = WINDOW_CELLS * SQUARES };

/* `last_turn` is the turn limit, or 0. */
void arrays_write_planes(const Position *position, Side viewer, int64_t last_turn, uint8_t *planes);

void arrays_write_mask(const Position *position, uint8_t *mask);

/* -1 for an action that has none. */
int arrays_index(Action action, Side mover);

/* False for a number that is no index, or that of a move off the board. */
bool arrays_action(int64_t index, Side mover, Action *action);
