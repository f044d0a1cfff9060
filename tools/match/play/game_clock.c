#include "tools/match/play/game_clock.h"

#include <inttypes.h>

enum { MICROSECONDS = 1000, EXPECTED_TURNS_LEFT = 30 };

static int64_t at_least(int64_t value, int64_t floor) {
    return value < floor ? floor : value;
}

GameClock game_clock_start(const TimeControl *control) {
    return (GameClock){.control = control, .left = control->base * MICROSECONDS};
}

bool game_clock_is_running(const GameClock *clock) {
    return clock->control->base || clock->control->turn_time;
}

int64_t game_clock_allowance(const GameClock *clock) {
    const TimeControl *control = clock->control;
    int64_t time = control->base ? clock->left - clock->spent : control->turn_time * MICROSECONDS;
    return time + control->margin * MICROSECONDS;
}

void game_clock_end_turn(GameClock *clock) {
    const TimeControl *control = clock->control;
    clock->left = at_least(clock->left - clock->spent, 0) + control->increment * MICROSECONDS;
    clock->spent = 0;
    clock->turns++;
    if (control->period && clock->turns % control->period == 0)
        clock->left += control->base * MICROSECONDS;
}

/* 0 if the clock has no periods. */
static int turns_to_go(const GameClock *clock) {
    int period = clock->control->period;
    return period ? period - clock->turns % period : 0;
}

/* What a turn may take, for an engine that is not told the clock. */
static int64_t turn_budget(const GameClock *clock) {
    const TimeControl *control = clock->control;
    if (control->turn_time)
        return control->turn_time * MICROSECONDS;
    int turns = control->period ? turns_to_go(clock) : EXPECTED_TURNS_LEFT;
    int64_t budget = clock->left / turns + control->increment * MICROSECONDS * 3 / 4;
    return budget < clock->left / 2 ? budget : clock->left / 2;
}

static void write_clocks(Text *text, const GameClock clocks[SIDES], Side mover) {
    static const char initials[SIDES] = {'n', 's'};
    for (Side side = NORTH; side <= SOUTH; side++)
        if (clocks[side].control->base)
            text_printf(text, " %ctime %" PRId64, initials[side],
                        at_least(clocks[side].left - clocks[side].spent, 0) / MICROSECONDS);
    for (Side side = NORTH; side <= SOUTH; side++)
        if (clocks[side].control->increment)
            text_printf(text, " %cinc %" PRId64, initials[side], clocks[side].control->increment);
    if (turns_to_go(&clocks[mover]))
        text_printf(text, " movestogo %d", turns_to_go(&clocks[mover]));
}

void game_clock_write_go(Text *text, const GameClock clocks[SIDES], Side mover, int answers) {
    const GameClock *clock = &clocks[mover];
    const TimeControl *control = clock->control;
    text_append(text, "go");
    if (control->base && control->reads_clocks)
        write_clocks(text, clocks, mover);
    else if (game_clock_is_running(clock))
        text_printf(text, " movetime %" PRId64,
                    at_least((turn_budget(clock) - clock->spent) / answers / MICROSECONDS, 1));
    if (control->nodes)
        text_printf(text, " nodes %" PRId64, control->nodes);
    if (control->depth)
        text_printf(text, " depth %d", control->depth);
}

static void write_seconds(Text *text, const char *before, int64_t milliseconds) {
    text_printf(text, "%s%.12g", before, (double)milliseconds / 1000);
}

void time_control_write(Text *text, const TimeControl *control) {
    size_t start = text->length;
    if (control->base)
        text_append(text, "tc=");
    if (control->period)
        text_printf(text, "%d/", control->period);
    if (control->base)
        write_seconds(text, "", control->base);
    if (control->increment)
        write_seconds(text, "+", control->increment);
    if (control->turn_time)
        write_seconds(text, "st=", control->turn_time);
    if (control->nodes)
        text_printf(text, "%snodes=%" PRId64, text->length > start ? " " : "", control->nodes);
    if (control->depth)
        text_printf(text, "%sdepth=%d", text->length > start ? " " : "", control->depth);
}
