/* The progress line on standard error: games done, score, Elo and time left. */
#pragma once

#include "tools/match/event/scoreboard.h"

/* Times are on clock_milliseconds(). */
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
