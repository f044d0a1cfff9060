/* Tournaments on paper: plans and results without engines. */
#pragma once

#include "tools/match/event/scoreboard.h"

/* Its engines are called A, B, C and so on. */
Event paper_event(EventFormat format, int engines, int rounds, int games);

void paper_record(Scoreboard *scoreboard, int game, Pairing north_south, GameResult result);
