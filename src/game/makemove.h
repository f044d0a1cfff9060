/* Carries out actions. None of these checks its input: src/game/legality.h does. */
#pragma once

#include "src/game/action.h"
#include "src/game/position.h"
#include "src/simd/path.h"

void make_action(Position *position, Action action) PER_PATH(make_action);

/* Moves one of the mover's units. Taking an arsenal may end the turn. */
void make_move(Position *position, int unit, Square to) PER_PATH(make_move);

/* A position halfway through a move, which serves all of that unit's moves. */
typedef struct {
    Position position;
    int unit;
} Lifted;

/* The two halves of make_move. Each writes a copy, and leaves what it was given. */
void make_lift(const Position *position, int unit, Lifted *lifted) PER_PATH(make_lift);
void make_drop(const Lifted *lifted, Square to, Position *after) PER_PATH(make_drop);

/* Ends the turn with an attack on an enemy unit, or without one for NO_UNIT. Returns whether it
 * pushed or destroyed the unit. */
bool make_end_turn(Position *position, int target) PER_PATH(make_end_turn);

/* What happens as a turn begins: a unit that cannot make its retreat dies, and the game may end. */
void make_begin_turn(Position *position) PER_PATH(make_begin_turn);
