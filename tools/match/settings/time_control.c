#include "tools/match/settings/time_control.h"

#include "src/base/pattern.h"
#include "tools/match/settings/values.h"

#include <inttypes.h>

enum { MICROSECONDS = 1000, EXPECTED_TURNS_LEFT = 30, LARGEST_FIELD = 1000000 };

static bool read_field(Span digits, int64_t *value) {
    return !digits.start || number_parse(digits, 0, LARGEST_FIELD, value);
}

bool time_control_read_clock(const char *text, void *target, Error *error) {
    static Pattern none = {.source = "(?i)^(?:inf|infinite|-)$"};
    static Pattern form = {.source = "(?i)^(?:(?:inf|(\\d+))/)?(?:(?:(\\d+):)?(\\d+):)?"
                                     "([\\d.]+s?)(?:\\+([\\d.]+s?))?$"};
    TimeControl *time = target;
    time->base = time->increment = time->turn_time = time->period = 0;
    if (pattern_match(&none, span_of(text), NULL))
        return true;
    int64_t period = 0;
    int64_t hours = 0;
    int64_t minutes = 0;
    Match match;
    const Span *part = match.groups;
    if (!pattern_match(&form, span_of(text), &match) || !read_field(part[1], &period) ||
        !read_field(part[2], &hours) || !read_field(part[3], &minutes) ||
        !value_parse_seconds(part[4], &time->base) ||
        (part[5].start && !value_parse_seconds(part[5], &time->increment)))
        return error_set(error, "expected [TURNS/][MINUTES:]SECONDS[+INCREMENT], as in 10+0.1, or "
                                "inf; for a fixed time a turn, write st=SECONDS");
    time->period = (int)period;
    time->base += (60 * hours + minutes) * 60000;
    if (!time->base) /* 0+1 gives the first turn its increment too */
        time->base = time->increment;
    return time->base > 0 ||
           error_set(error, "the clock has no time on it; for none, write tc=inf");
}

bool time_control_read_turn_time(const char *text, void *target, Error *error) {
    TimeControl *time = target;
    time->base = time->increment = time->period = 0;
    return value_seconds(text, &time->turn_time, error);
}

static void write_seconds(Text *text, const char *before, int64_t milliseconds) {
    text_printf(text, "%s%.12g", before, (double)milliseconds / 1000);
}

void time_control_write_tag(Text *text, const TimeControl *control) {
    if (control->period)
        text_printf(text, "%d/", control->period);
    if (control->base)
        write_seconds(text, "", control->base);
    else if (control->turn_time)
        write_seconds(text, "1/", control->turn_time);
    else
        text_append(text, "-");
    if (control->increment)
        write_seconds(text, "+", control->increment);
}

void time_control_write(Text *text, const TimeControl *control) {
    size_t start = text->length;
    if (control->base) {
        text_append(text, "tc=");
        time_control_write_tag(text, control);
    }
    if (control->turn_time)
        write_seconds(text, "st=", control->turn_time);
    if (control->nodes)
        text_printf(text, "%snodes=%" PRId64, text->length > start ? " " : "", control->nodes);
    if (control->depth)
        text_printf(text, "%sdepth=%d", text->length > start ? " " : "", control->depth);
}

GameClock game_clock_start(const TimeControl *control) {
    return (GameClock){.control = control, .left = control->base * MICROSECONDS};
}

GoLimits game_clock_limits(const GameClock clocks[SIDES], Side mover) {
    const TimeControl *control = clocks[mover].control;
    GoLimits limits = {
        .depth = control->depth, .nodes = control->nodes, .movetime = control->turn_time};
    if (control->turn_time)
        limits.answer_timeout = control->turn_time + control->margin;
    if (!control->base)
        return limits;
    int64_t left = clocks[mover].left / MICROSECONDS;
    int turns_to_go = control->period ? control->period - clocks[mover].turns % control->period : 0;
    limits.turn_timeout = int64_max(left + control->margin, 1);
    if (!control->reads_clocks) {
        int64_t share =
            left / (turns_to_go ? turns_to_go : EXPECTED_TURNS_LEFT) + control->increment * 3 / 4;
        limits.movetime = int64_max(share < left / 2 ? share : left / 2, 1);
        return limits;
    }
    limits.moves_to_go = turns_to_go;
    for (Side side = NORTH; side <= SOUTH; side++) {
        limits.has_clock[side] = clocks[side].control->base;
        limits.time[side] = clocks[side].left / MICROSECONDS;
        limits.increment[side] = clocks[side].control->increment;
    }
    return limits;
}

bool game_clock_end_turn(GameClock *clock, int64_t spent) {
    const TimeControl *control = clock->control;
    bool in_time = !control->base || spent <= clock->left + control->margin * MICROSECONDS;
    clock->left = int64_max(clock->left - spent, 0) + control->increment * MICROSECONDS;
    clock->turns++;
    if (control->period && clock->turns % control->period == 0)
        clock->left += control->base * MICROSECONDS;
    return in_time;
}
