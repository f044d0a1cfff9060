/* One side's time in a game, and the `go` command that comes of it. */
#pragma once

#include "src/base/text.h"
#include "src/game/unit.h"
#include "tools/match/settings/engine_settings.h"

/* Times are in microseconds. */
typedef struct {
    const TimeControl *control;
    int64_t left;  /* when the turn began */
    int64_t spent; /* in this turn */
    int turns;     /* that it has ended */
} GameClock;

GameClock game_clock_start(const TimeControl *control);

/* Whether time limits the side at all, and if so how long its next answer may take. */
bool game_clock_is_running(const GameClock *clock);
int64_t game_clock_allowance(const GameClock *clock);

void game_clock_end_turn(GameClock *clock);

/* Appends the command for the mover, who is expected to end its turn in this many answers. */
void game_clock_write_go(Text *text, const GameClock clocks[SIDES], Side mover, int answers);

/* Appends the limits as they are given on the command line, such as "tc=10+0.1 nodes=500". */
void time_control_write(Text *text, const TimeControl *control);
