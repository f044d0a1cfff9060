/* Writes a record as PGN; docs/pgn.md defines the format. */
#pragma once

#include "src/record/record.h"

/* Appends one game and the blank line after it. */
void pgn_write_record(Text *text, const GameRecord *record);
