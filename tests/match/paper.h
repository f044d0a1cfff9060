/* Tournaments on paper: plans and results without engines. */
#pragma once

#include "tools/match/event/ledger.h"

/* Its engines are called A, B, C and so on. */
Plan paper_plan(Format format, int engines, int rounds, int games);

void paper_record(Ledger *ledger, int game, Pairing north_south, GameResult result);
