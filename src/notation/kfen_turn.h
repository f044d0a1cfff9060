/* Fitting the state of a turn to a board, as both the KFEN string and the document have to. */
#pragma once

#include "src/base/error.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

/* Well within the integers that every JSON library holds exactly. */
#define MAX_TURN_NUMBER INT64_C(1000000000000000)

static inline bool setup_holds(const Setup *setup, Side side, Square square) {
    return setup->cells[square].occupied && setup->cells[square].side == side;
}

/* Takes a move of the side off the board, and leaves the turn's state alone. If the board does not
 * show that move, it changes nothing and returns the reason as a constant phrase. */
const char *kfen_turn_take_back(Setup *setup, Rules rules, Side side, Move move);

/* Whether the board can be the one after the moves of setup->turn. */
bool kfen_turn_check_moves(const Setup *setup, Rules rules, Error *error);

/* Records a retreat, or NO_SQUARE for none. If the mover's attack has been made, which a retreat
 * of the other side shows too, the next turn begins. */
bool kfen_turn_settle(Setup *setup, bool attack_made, Square retreat, Error *error);
