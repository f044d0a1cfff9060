/* A match's report for programs; docs/matches.md lists the keys. */
#pragma once

#include "tools/match/event/standings.h"

/* Appends one line. */
void json_report_write(Text *text, const Scoreboard *scoreboard, TiebreakOrder tiebreaks);
