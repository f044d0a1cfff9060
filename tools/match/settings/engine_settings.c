#include "tools/match/settings/engine_settings.h"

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

static bool have_same_name(const char *a, const char *b, bool any_case) {
    SCOPED(char) *name = span_copy(assignment_name(a));
    return span_is(assignment_name(b), name) && (any_case || strncmp(a, b, strlen(name)) == 0);
}

static bool assign(Assignments *list, const char *assignment, bool any_case, Error *error) {
    int index = 0;
    while (index < list->count && !have_same_name(list->items[index], assignment, any_case))
        index++;
    if (index == MAX_ASSIGNMENTS)
        return error_set(error, "an engine takes at most %d of these", MAX_ASSIGNMENTS);
    list->items[index] = assignment;
    list->count += index == list->count;
    return true;
}

static bool add_option(EngineSettings *engine, const char *assignment, Error *error) {
    SCOPED(Text) name = {0};
    text_append_span(&name, assignment_name(assignment));
    bool valid = uci_check_option(text_string(&name), assignment_value(assignment), error);
    return valid && assign(&engine->options, assignment, true, error);
}

static bool add_variable(EngineSettings *engine, const char *assignment, Error *error) {
    if (!assignment_name(assignment).length || !assignment_value(assignment))
        return error_set(error, "expected env.KEY=VALUE");
    return assign(&engine->variables, assignment, false, error);
}

static bool read_arguments(const char *text, void *target, Error *error) {
    SCOPED(Argv) words = {0};
    bool valid = argv_split(&words, text, error);
    *(const char **)target = text;
    return valid;
}

static bool read_word(EngineSettings *engine, const char *word, Error *error) {
    const Field fields[] = {
        {"cmd", value_text, &engine->command, false},
        {"name", value_text, &engine->name, false},
        {"args", read_arguments, &engine->arguments, false},
        {"dir", value_text, &engine->folder, false},
        {"tc", time_control_read_clock, &engine->time, false},
        {"st", time_control_read_turn_time, &engine->time, false},
        {"nodes", value_large, &engine->time.nodes, false},
        {"depth", value_positive, &engine->time.depth, false},
        {"plies", value_positive, &engine->time.depth, false},
        {"timemargin", value_milliseconds, &engine->time.margin, false},
        {"clock", value_switch, &engine->time.reads_clocks, false},
        {"timeout", value_seconds, &engine->timeout, false},
        {"restart", value_switch, &engine->restart, false},
        {0},
    };
    const char *option = word_after(word, "option.");
    const char *variable = word_after(word, "env.");
    if (!option && !variable)
        return fields_read_word("engine", fields, word, error);
    bool added = option ? add_option(engine, option, error) : add_variable(engine, variable, error);
    return added || error_prefix(error, "%s: ", word_quote(word).text);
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
