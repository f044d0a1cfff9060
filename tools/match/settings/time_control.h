/* An engine's limits on time and search, and its clock in a game. */
#pragma once

#include "tools/common/uci_client.h"

/* Times are in milliseconds. A limit that is not set is 0. */
typedef struct {
    int64_t base, increment; /* tc= */
    int period;              /* the turns after which the base is given again */
    int64_t turn_time;       /* st= */
    int64_t nodes;
    int depth;
    int64_t margin;
    bool reads_clocks; /* or else a clock is sent as `go movetime` */
} TimeControl;

/* The values of tc= and st=; each replaces the other. The target is a TimeControl. */
bool time_control_read_clock(const char *text, void *target, Error *error);
bool time_control_read_turn_time(const char *text, void *target, Error *error);

/* Appends the limits as they are given on the command line, such as "tc=10+0.1 nodes=500". */
void time_control_write(Text *text, const TimeControl *control);

/* Appends the value of PGN's TimeControl tag: 10+0.1, 40/90, 1/0.02 for st=0.02, or "-". */
void time_control_write_tag(Text *text, const TimeControl *control);

typedef struct {
    const TimeControl *control;
    int64_t left; /* in microseconds */
    int turns;    /* that it has ended */
} GameClock;

GameClock game_clock_start(const TimeControl *control);

/* The limits of the mover's turn. They have a timeout only if its time is limited. */
GoLimits game_clock_limits(const GameClock clocks[SIDES], Side mover);

/* Charges a turn of so many microseconds. False if the flag has fallen. */
bool game_clock_end_turn(GameClock *clock, int64_t spent);
