/* Checks an action from outside, and says what is wrong with it. */
#pragma once

#include "src/game/action.h"
#include "src/game/position.h"

/* NULL if the action may be played, or else the reason as a constant phrase, such as "infantry
 * moves one square". An attack that would fail may be played. */
const char *legality_refusal(const Position *position, Action action);

/* Whether it is a move of the other side, after the mover has moved or entered battle. */
bool legality_implies_pass(const Position *position, Action action);
