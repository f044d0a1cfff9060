#include "tools/match/settings/engine_settings.h"

#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/base/text.h"
#include "tools/common/client.h"

#include <strings.h>

/* An engine may use all of a `movetime`, so its answer always comes a little after it. */
enum { DEFAULT_TURN_TIME = 20, DEFAULT_TURN_TIME_MARGIN = 250, MARGIN_NOT_GIVEN = -1 };

void engine_settings_init(EngineSettings *engine) {
    *engine = (EngineSettings){.time = {.margin = MARGIN_NOT_GIVEN, .reads_clocks = true}};
}

Span assignment_name(const char *assignment) {
    return (Span){assignment, strcspn(assignment, "=")};
}

const char *assignment_value(const char *assignment) {
    const char *sign = strchr(assignment, '=');
    return sign ? sign + 1 : NULL;
}

typedef int Comparison(const char *, const char *, size_t);

static int find_assignment(const Assignments *list, Span name, Comparison *compare) {
    int index = 0;
    while (index < list->count && (assignment_name(list->items[index]).length != name.length ||
                                   compare(list->items[index], name.start, name.length) != 0))
        index++;
    return index;
}

static bool assign(Assignments *list, const char *assignment, Comparison *compare, Error *error) {
    int index = find_assignment(list, assignment_name(assignment), compare);
    if (index == MAX_ASSIGNMENTS)
        return error_set(error, "an engine takes at most %d of these", MAX_ASSIGNMENTS);
    list->items[index] = assignment;
    list->count += index == list->count;
    return true;
}

static bool add_option(EngineSettings *engine, const char *assignment, Error *error) {
    Text name = {0};
    text_append_span(&name, assignment_name(assignment));
    bool valid = client_check_option(text_string(&name), assignment_value(assignment), error);
    text_destroy(&name);
    return valid && assign(&engine->options, assignment, strncasecmp, error);
}

static bool add_variable(EngineSettings *engine, const char *assignment, Error *error) {
    if (!assignment_name(assignment).length || !assignment_value(assignment))
        return error_set(error, "expected env.KEY=VALUE");
    return assign(&engine->variables, assignment, strncmp, error);
}

static bool read_clock(const char *text, void *target, Error *error) {
    static Pattern form = {.source = "^(?:(\\d+)/)?(?:(\\d+):)?([\\d.]+s?)(?:\\+([\\d.]+s?))?$"};
    TimeControl *time = target;
    int64_t period = 0;
    int64_t minutes = 0;
    Match match;
    const Span *part = match.groups;
    time->turn_time = time->increment = 0;
    if (!pattern_match(&form, span_of(text), &match) ||
        (part[1].start && !number_parse(part[1], 1, 1000000, &period)) ||
        (part[2].start && !number_parse(part[2], 0, 1000000, &minutes)) ||
        !value_parse_seconds(part[3], &time->base) ||
        (part[4].start && !value_parse_seconds(part[4], &time->increment)))
        return error_set(error, "expected [TURNS/][MINUTES:]SECONDS[+INCREMENT], as in 10+0.1");
    time->period = (int)period;
    time->base += minutes * 60000;
    if (!time->base) /* 0+1 gives the first turn its increment too */
        time->base = time->increment;
    return time->base > 0 || error_set(error, "the clock has no time on it");
}

static void remove_time(TimeControl *time) {
    time->base = time->increment = time->turn_time = time->period = 0;
}

static bool read_time_control(const char *text, void *target, Error *error) {
    remove_time(target);
    return span_is(span_of(text), "inf") || read_clock(text, target, error);
}

static bool read_turn_time(const char *text, void *target, Error *error) {
    TimeControl *time = target;
    remove_time(time);
    return value_seconds(text, &time->turn_time, error);
}

static bool read_arguments(const char *text, void *target, Error *error) {
    Words words = {0};
    bool valid = words_split(&words, text, error);
    words_destroy(&words);
    *(const char **)target = text;
    return valid;
}

static bool read_protocol(const char *text, void *target, Error *error) {
    (void)target;
    return span_is(span_of(text), "uci") || error_set(error, "the only protocol is uci");
}

static bool read_word(EngineSettings *engine, const char *word, Error *error) {
    const Field fields[] = {
        {"cmd", value_text, &engine->command, false},
        {"name", value_text, &engine->name, false},
        {"args", read_arguments, &engine->arguments, false},
        {"dir", value_text, &engine->folder, false},
        {"tc", read_time_control, &engine->time, false},
        {"st", read_turn_time, &engine->time, false},
        {"nodes", value_large, &engine->time.nodes, false},
        {"depth", value_positive, &engine->time.depth, false},
        {"timemargin", value_milliseconds, &engine->time.margin, false},
        {"clock", value_switch, &engine->time.reads_clocks, false},
        {"timeout", value_seconds, &engine->timeout, false},
        {"restart", value_switch, &engine->restart, false},
        {"proto", read_protocol, NULL, false},
        {0},
    };
    const char *option = word_after(word, "option.");
    const char *variable = word_after(word, "env.");
    if (!option && !variable)
        return fields_read_word(fields, word, error);
    bool added = option ? add_option(engine, option, error) : add_variable(engine, variable, error);
    return added || error_prefix(error, "%s: ", quote(word).text);
}

bool engine_settings_read(EngineSettings *engine, Arguments words, Error *error) {
    for (int index = 0; index < words.count; index++)
        if (!read_word(engine, words.items[index], error))
            return false;
    return true;
}

bool engine_settings_complete(EngineSettings *engine, Error *error) {
    TimeControl *time = &engine->time;
    if (!time->base && !time->turn_time && !time->nodes && !time->depth)
        time->turn_time = DEFAULT_TURN_TIME;
    if (time->margin == MARGIN_NOT_GIVEN)
        time->margin = time->turn_time ? DEFAULT_TURN_TIME_MARGIN : 0;
    return engine->command || error_set(error, "cmd= is missing");
}

Launch engine_settings_launch(const EngineSettings *engine) {
    return (Launch){.command = engine->command,
                    .arguments = engine->arguments,
                    .folder = engine->folder,
                    .variables = engine->variables.items,
                    .variable_count = (size_t)engine->variables.count};
}

bool engine_settings_has_option(const EngineSettings *engine, const char *name) {
    return find_assignment(&engine->options, span_of(name), strncasecmp) < engine->options.count;
}
