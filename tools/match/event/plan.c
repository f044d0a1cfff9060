#include "tools/match/event/plan.h"

#include "src/base/error.h"
#include "src/base/utf8.h"

#include <stdio.h>

const char *plan_format_name(Format format) {
    static const char *const names[FORMATS] = {"roundrobin", "gauntlet", "swiss", "arena"};
    return names[format];
}

bool plan_find_format(const char *name, Format *format) {
    if (span_is(span_of(name), "round-robin"))
        name = plan_format_name(FORMAT_ROUND_ROBIN);
    for (*format = 0; *format < FORMATS; ++*format)
        if (span_is(span_of(name), plan_format_name(*format)))
            return true;
    return false;
}

const char *plan_refusal(const Plan *plan) {
    int engines = plan->engine_count;
    if (engines < 2 || engines > MAX_ENGINES)
        return "a match takes from 2 to 64 engines";
    if (plan->rounds < 1 || plan->games < 1)
        return "a match takes at least one game";
    if (plan->seeds < 1 || plan->seeds >= engines)
        return "-seeds must be less than the number of engines";
    if ((double)plan->rounds * plan_encounters_per_round(plan) * plan->games > MAX_GAMES)
        return "a match has at most 10000000 games";
    if (plan->format == FORMAT_SWISS && plan->rounds > engines - 1 + engines % 2)
        return "a Swiss repeats no pairing, so it needs more engines or fewer -rounds";
    if (plan->fixed_sides && !plan_is_fixed(plan))
        return "-noswap is for a match, a round robin or a gauntlet";
    if (plan->has_sprt && (engines != 2 || !plan_is_fixed(plan)))
        return "-sprt is for a match between two engines";
    return plan->has_sprt ? sprt_refusal(&plan->sprt) : NULL;
}

int plan_encounters_per_round(const Plan *plan) {
    int engines = plan->engine_count;
    if (plan->format == FORMAT_ROUND_ROBIN)
        return engines * (engines - 1) / 2;
    if (plan->format == FORMAT_GAUNTLET)
        return plan->seeds * (engines - plan->seeds);
    return engines / 2;
}

int plan_games_per_round(const Plan *plan) {
    return plan_encounters_per_round(plan) * plan->games;
}

int plan_game_count(const Plan *plan) {
    return plan->rounds * plan_games_per_round(plan);
}

int plan_round_of(const Plan *plan, int game) {
    return game / plan_games_per_round(plan);
}

int plan_games_per_opening(const Plan *plan) {
    return plan->games % 2 == 0 && !plan->fixed_sides ? 2 : 1;
}

bool plan_is_fixed(const Plan *plan) {
    return plan->format == FORMAT_ROUND_ROBIN || plan->format == FORMAT_GAUNTLET;
}

int plan_find_engine(const Plan *plan, const char *name) {
    for (int engine = 0; engine < plan->engine_count; engine++)
        if (strcmp(plan->names[engine], name) == 0)
            return engine;
    return NOBODY;
}

void plan_name_engine(Plan *plan, int engine, const char *name) {
    Quote stem = quote_path(name);
    char candidate[NAME_SIZE];
    snprintf(candidate, sizeof candidate, "%s", stem.text);
    for (int copy = 2; plan_find_engine(plan, candidate) != NOBODY; copy++)
        snprintf(candidate, sizeof candidate, "%s #%d", stem.text, copy);
    memcpy(plan->names[engine], candidate, sizeof candidate);
}

bool plan_restore_name(Plan *plan, int engine, const char *name) {
    size_t length = strlen(name);
    if (length >= NAME_SIZE || plan_find_engine(plan, name) != NOBODY)
        return false;
    for (Span rest = span_of(name); rest.length;)
        if (utf8_is_control(utf8_next(&rest)))
            return false;
    memcpy(plan->names[engine], name, length + 1);
    return true;
}
