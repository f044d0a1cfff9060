/* What the KFEN string and the document share: the 20 rows, and fitting a turn's state to them. */
#pragma once

#include "src/base/text.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

/* Gives a setup that position_init accepts, with North to move in turn 1. */
bool kfen_board_read(const Span rows[ROWS], Rules rules, Setup *setup, Error *error);

/* The part of reading that counts the armies and looks for troops on enemy arsenals. */
bool kfen_board_check(const Setup *setup, Rules rules, Error *error);

/* The same check. Returns the square at fault, which the message leaves out, or NO_SQUARE. */
Square kfen_board_find_fault(const Setup *setup, Rules rules, Error *error);

/* Appends the rows, joined by slashes. */
void kfen_board_write(Text *text, const Setup *setup);

static inline bool setup_holds(const Setup *setup, Side side, Square square) {
    return setup->cells[square].occupied && setup->cells[square].side == side;
}

/* Takes a move of the side off the board, and leaves the turn's state alone. If the board does not
 * show that move, it changes nothing and returns the reason as a constant phrase. */
const char *kfen_board_take_back(Setup *setup, Rules rules, Side side, Move move);

/* Whether the board can be the one after the moves of setup->turn. */
bool kfen_board_check_moves(const Setup *setup, Rules rules, Error *error);

/* Records a retreat, or NO_SQUARE for none. If the mover's attack has been made, which a retreat
 * of the other side shows too, the next turn begins. */
bool kfen_board_settle(Setup *setup, bool attack_made, Square retreat, Error *error);
