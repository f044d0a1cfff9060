/* The 20 rows with which every KFEN starts. */
#pragma once

#include "src/base/text.h"
#include "src/game/rules.h"
#include "src/game/setup.h"

/* Gives a setup that position_init accepts, with North to move in turn 1. */
bool kfen_board_read(const Span rows[ROWS], Rules rules, Setup *setup, Error *error);

/* The part of reading that counts the armies and looks for troops on enemy arsenals. */
bool kfen_board_check(const Setup *setup, Rules rules, Error *error);

/* Appends the rows, joined by slashes. */
void kfen_board_write(Text *text, const Setup *setup);
