/* Results in words and figures. */
#pragma once

#include "tools/match/settings/settings.h"

/* Appends the line that opens a run of so many games. */
void report_write_start(Text *text, const Settings *settings, int games);

/* Appends the line that announces a finished game. */
void report_write_game(Text *text, const GameRecord *record, const MatchInfo *info);

/* Appends the statistics of a match of two, or else the cross table; then how the games ended.
 * Of the settings only those of the report count: the tie-breaks, and whether it is JSON. */
void report_write(Text *text, const Scoreboard *scoreboard, const Settings *settings);
