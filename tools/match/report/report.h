/* Results in words and figures. */
#pragma once

#include "tools/match/event/ledger.h"
#include "tools/match/event/tiebreak.h"

/* Appends the line that announces a finished game. */
void report_write_game(Text *text, const ResultLine *line);

/* Appends the statistics of a match of two, or else the cross table; then how the games ended. */
void report_write(Text *text, const Ledger *ledger, TiebreakOrder tiebreaks);
