/* A tournament's standings, and what each engine scored against each other. */
#pragma once

#include "tools/match/event/ledger.h"
#include "tools/match/event/tiebreak.h"

void cross_table_write(Text *text, const Ledger *ledger, TiebreakOrder tiebreaks);
