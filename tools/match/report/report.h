/* Results in words and figures. */
#pragma once

#include "tools/match/event/scoreboard.h"
#include "tools/match/settings/settings.h"

/* Appends the line that opens a run of so many games. */
void report_write_start(Text *text, const Settings *settings, int games);

/* Appends the line that announces a finished game. */
void report_write_game(Text *text, const GameRecord *record, const MatchInfo *info);

/* Appends the statistics of a match of two, or else the cross table; then how the games ended.
 * Of the settings only those of the report count: the tie-breaks, and whether it is JSON. */
void report_write(Text *text, const Scoreboard *scoreboard, const Settings *settings);

/* The progress line on standard error: games done, score, Elo and time left. Times are on
 * clock_milliseconds(). */
typedef struct {
    const Scoreboard *scoreboard;
    int first, goal; /* games in the scoreboard at the start of this run, and at its end */
    int64_t start;
    int64_t duration; /* that the run may take; 0 for no limit */
} Progress;

void progress_init(Progress *progress, const Scoreboard *scoreboard, int games_left,
                   int64_t duration);

/* Appends the line as it stands after `elapsed` milliseconds, without an ending. */
void progress_write(Text *text, const Progress *progress, int64_t elapsed);

void progress_show(const Progress *progress);
