#include "tools/match/event/event.h"

#include "src/base/error.h"
#include "src/base/utf8.h"

#include <stdio.h>

const char *event_format_name(EventFormat format) {
    static const char *const names[FORMATS] = {"roundrobin", "gauntlet", "swiss", "arena"};
    return names[format];
}

bool event_find_format(const char *name, EventFormat *format) {
    if (span_is(span_of(name), "round-robin"))
        name = event_format_name(FORMAT_ROUND_ROBIN);
    for (*format = 0; *format < FORMATS; ++*format)
        if (span_is(span_of(name), event_format_name(*format)))
            return true;
    return false;
}

const char *event_refusal(const Event *event) {
    int engines = event->engine_count;
    if (engines < 2 || engines > MAX_ENGINES)
        return "a match takes from 2 to 64 engines";
    if (event->rounds < 1 || event->games < 1)
        return "a match takes at least one game";
    if (event->seeds < 1 || event->seeds >= engines)
        return "-seeds must be less than the number of engines";
    if ((double)event->rounds * event_encounters_per_round(event) * event->games > MAX_GAMES)
        return "a match has at most 10000000 games";
    if (event->format == FORMAT_SWISS && event->rounds > engines - 1 + engines % 2)
        return "a Swiss repeats no pairing, so it needs more engines or fewer -rounds";
    if (event->fixed_sides && !event_is_fixed(event))
        return "-noswap is for a match, a round robin or a gauntlet";
    if (event->has_sprt && (engines != 2 || !event_is_fixed(event)))
        return "-sprt is for a match between two engines";
    return event->has_sprt ? sprt_refusal(&event->sprt) : NULL;
}

int event_encounters_per_round(const Event *event) {
    int engines = event->engine_count;
    if (event->format == FORMAT_ROUND_ROBIN)
        return engines * (engines - 1) / 2;
    if (event->format == FORMAT_GAUNTLET)
        return event->seeds * (engines - event->seeds);
    return engines / 2;
}

int event_games_per_round(const Event *event) {
    return event_encounters_per_round(event) * event->games;
}

int event_game_count(const Event *event) {
    return event->rounds * event_games_per_round(event);
}

int event_round_of(const Event *event, int game) {
    return game / event_games_per_round(event);
}

int event_games_per_opening(const Event *event) {
    return event->games % 2 == 0 && !event->fixed_sides ? 2 : 1;
}

bool event_is_fixed(const Event *event) {
    return event->format == FORMAT_ROUND_ROBIN || event->format == FORMAT_GAUNTLET;
}

int event_find_engine(const Event *event, const char *name) {
    for (int engine = 0; engine < event->engine_count; engine++)
        if (strcmp(event->names[engine], name) == 0)
            return engine;
    return NOBODY;
}

void event_name_engine(Event *event, int engine, const char *name) {
    Quote stem = quote_path(name);
    char candidate[NAME_SIZE];
    snprintf(candidate, sizeof candidate, "%s", stem.text);
    for (int copy = 2; event_find_engine(event, candidate) != NOBODY; copy++)
        snprintf(candidate, sizeof candidate, "%s #%d", stem.text, copy);
    memcpy(event->names[engine], candidate, sizeof candidate);
}

bool event_restore_name(Event *event, int engine, const char *name) {
    size_t length = strlen(name);
    if (length >= NAME_SIZE || event_find_engine(event, name) != NOBODY)
        return false;
    for (Span rest = span_of(name); rest.length;)
        if (utf8_is_control(utf8_next(&rest)))
            return false;
    memcpy(event->names[engine], name, length + 1);
    return true;
}
