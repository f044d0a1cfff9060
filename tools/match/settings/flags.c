#include "tools/match/settings/flags.h"

#include "src/base/number.h"
#include "src/notation/rule_text.h"

static bool read_format(const char *text, void *target, Error *error) {
    return plan_find_format(text, target) ||
           error_set(error, "expected roundrobin, gauntlet, swiss or arena");
}

static bool read_preset(const char *text, void *target, Error *error) {
    return rule_text_read_preset(span_of(text), target, error);
}

static bool read_house_rules(const char *text, void *target, Error *error) {
    return rule_text_read_house_rules(span_of(text), target, error);
}

static bool read_concurrency(const char *text, void *target, Error *error) {
    return (value_positive(text, target, error) && *(int *)target <= MAX_CONCURRENCY) ||
           error_set(error, "expected a whole number from 1 to %d", MAX_CONCURRENCY);
}

static bool read_max_turns(const char *text, void *target, Error *error) {
    return (value_count(text, target, error) && *(int *)target <= LARGEST_TURN_LIMIT) ||
           error_set(error, "expected a whole number from 0 to %d", LARGEST_TURN_LIMIT);
}

static bool read_shard(const char *text, void *target, Error *error) {
    const char *slash = strchr(text, '/');
    int64_t index;
    int64_t count;
    if (!slash || !number_parse(span_of(slash + 1), 1, MAX_GAMES, &count) ||
        !number_parse((Span){text, (size_t)(slash - text)}, 1, count, &index))
        return error_set(error, "expected I/N, with I from 1 to N");
    *(Shard *)target = (Shard){(int)index - 1, (int)count};
    return true;
}

static bool read_tiebreaks(const char *text, void *target, Error *error) {
    return tiebreak_read_order(span_of(text), target, error);
}

static bool read_order(const char *text, void *target, Error *error) {
    bool shuffled = span_is(span_of(text), "random");
    *(bool *)target = shuffled;
    return shuffled || span_is(span_of(text), "sequential") ||
           error_set(error, "expected sequential or random");
}

static bool read_opening_format(const char *text, void *target, Error *error) {
    (void)target;
    return span_is(span_of(text), "kfen") || span_is(span_of(text), "epd") ||
           error_set(error, "expected kfen or epd, which both mean a position a line");
}

static bool read_model(const char *text, void *target, Error *error) {
    bool logistic = span_is(span_of(text), "logistic");
    *(SprtModel *)target = logistic ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    return logistic || span_is(span_of(text), "normalized") ||
           error_set(error, "expected normalized or logistic");
}

static bool read_engine(Draft *draft, Arguments words, Error *error) {
    Plan *plan = &draft->settings->plan;
    if (plan->engine_count == MAX_ENGINES)
        return error_set(error, "there may be at most %d engines", MAX_ENGINES);
    draft->engine_words[plan->engine_count++] = words;
    return true;
}

static bool read_each(Draft *draft, Arguments words, Error *error) {
    return engine_settings_read(&draft->each, words, error);
}

/* The first of the fields is file=, for which a bare path may stand, as in cutechess. */
static bool read_file_fields(const Field *fields, Arguments words, Error *error) {
    if (words.count == 1 && !strchr(words.items[0], '='))
        return value_text(words.items[0], fields->target, error);
    return fields_read(fields, words, error);
}

static bool read_openings(Draft *draft, Arguments words, Error *error) {
    OpeningSettings *openings = &draft->settings->openings;
    const Field fields[] = {{"file", value_text, &openings->path, false},
                            {"order", read_order, &openings->shuffled, false},
                            {"start", value_positive, &openings->start, false},
                            {"format", read_opening_format, NULL, false},
                            {0}};
    return read_file_fields(fields, words, error);
}

static bool read_pgn(Draft *draft, Arguments words, Error *error) {
    Output *pgn = &draft->settings->pgn;
    const Field fields[] = {
        {"file", value_text, &pgn->path, true}, {"append", value_switch, &pgn->append, false}, {0}};
    return read_file_fields(fields, words, error);
}

/* fastchess needs engine=true to log what this log always holds. */
static bool read_always_on(const char *text, void *target, Error *error) {
    (void)target;
    bool on;
    return value_switch(text, &on, error) && (on || error_set(error, "it cannot be turned off"));
}

static bool read_log(Draft *draft, Arguments words, Error *error) {
    Output *log = &draft->settings->log;
    const Field fields[] = {{"file", value_text, &log->path, true},
                            {"append", value_switch, &log->append, false},
                            {"engine", read_always_on, NULL, false},
                            {0}};
    return read_file_fields(fields, words, error);
}

static bool read_results(Draft *draft, Arguments words, Error *error) {
    const Field fields[] = {{"file", value_text, &draft->settings->results_path, true}, {0}};
    return read_file_fields(fields, words, error);
}

static bool read_draw(Draft *draft, Arguments words, Error *error) {
    DrawRule *draw = &draft->settings->draw;
    const Field fields[] = {{"movenumber", value_count, &draw->after, false},
                            {"movecount", value_positive, &draw->turns, true},
                            {"score", value_count, &draw->score, true},
                            {0}};
    return fields_read(fields, words, error);
}

static bool read_resign(Draft *draft, Arguments words, Error *error) {
    ResignRule *resign = &draft->settings->resign;
    const Field fields[] = {{"movecount", value_positive, &resign->turns, true},
                            {"score", value_count, &resign->score, true},
                            {"twosided", value_switch, &resign->two_sided, false},
                            {0}};
    return fields_read(fields, words, error);
}

static bool read_sprt(Draft *draft, Arguments words, Error *error) {
    Plan *plan = &draft->settings->plan;
    plan->has_sprt = true;
    plan->sprt = (Sprt){.model = SPRT_NORMALIZED, .alpha = 0.05, .beta = 0.05};
    const Field fields[] = {{"elo0", value_real, &plan->sprt.elo0, true},
                            {"elo1", value_real, &plan->sprt.elo1, true},
                            {"alpha", value_real, &plan->sprt.alpha, false},
                            {"beta", value_real, &plan->sprt.beta, false},
                            {"model", read_model, &plan->sprt.model, false},
                            {0}};
    return fields_read(fields, words, error);
}

static const char *take(Arguments *rest) {
    rest->count--;
    return *rest->items++;
}

/* The first word, and those after it that have the form of a key and its value. */
static Arguments take_list(Arguments *rest) {
    Arguments list = {rest->items, 0};
    for (; rest->count && rest->items[0][0] != '-'; take(rest), list.count++) {
        const char *word = rest->items[0];
        if (list.count && !strchr(word, '=') && !word_after(word, "option."))
            break;
    }
    return list;
}

typedef bool ListReader(Draft *draft, Arguments words, Error *error);

static ListReader *find_list_flag(const char *name) {
    static const struct {
        const char *name;
        ListReader *read;
    } flags[] = {{"engine", read_engine}, {"each", read_each},     {"openings", read_openings},
                 {"draw", read_draw},     {"resign", read_resign}, {"sprt", read_sprt},
                 {"pgnout", read_pgn},    {"log", read_log},       {"results", read_results}};
    for (size_t index = 0; index < sizeof flags / sizeof *flags; index++)
        if (strcmp(flags[index].name, name) == 0)
            return flags[index].read;
    return NULL;
}

static Field find_value_flag(Settings *settings, const char *name) {
    const Field flags[] = {{"rounds", value_positive, &settings->plan.rounds, false},
                           {"games", value_positive, &settings->plan.games, false},
                           {"tournament", read_format, &settings->plan.format, false},
                           {"seeds", value_positive, &settings->plan.seeds, false},
                           {"rules", read_preset, &settings->rules, false},
                           {"house-rules", read_house_rules, &settings->rules, false},
                           {"srand", value_unsigned, &settings->seed, false},
                           {"maxmoves", read_max_turns, &settings->max_turns, false},
                           {"concurrency", read_concurrency, &settings->concurrency, false},
                           {"shard", read_shard, &settings->shard, false},
                           {"duration", value_seconds, &settings->duration, false},
                           {"ratinginterval", value_count, &settings->rating_interval, false},
                           {"tiebreaks", read_tiebreaks, &settings->tiebreaks, false},
                           {"event", value_text, &settings->event, false},
                           {"site", value_text, &settings->site, false},
                           {0}};
    const Field *flag = flags;
    while (flag->key && strcmp(flag->key, name) != 0)
        flag++;
    return *flag;
}

static bool take_plain_flag(Draft *draft, const char *name) {
    Settings *settings = draft->settings;
    if (strcmp(name, "repeat") == 0)
        draft->repeat = true;
    else if (strcmp(name, "noswap") == 0)
        settings->plan.fixed_sides = true;
    else if (strcmp(name, "quiet") == 0)
        settings->quiet = true;
    else if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0)
        settings->task = TASK_HELP;
    else if (strcmp(name, "version") == 0 || strcmp(name, "v") == 0)
        settings->task = TASK_VERSION;
    else
        return strcmp(name, "recover") == 0; /* engines are always started again */
    return true;
}

bool flags_take(Draft *draft, Arguments *rest, Error *error) {
    const char *flag = take(rest);
    const char *name = flag + (flag[1] == '-' ? 2 : 1);
    if (take_plain_flag(draft, name))
        return true;
    if (draft->settings->task == TASK_REPORT && strcmp(name, "tiebreaks") != 0)
        return error_set(error, "report does not take %s", quote(flag).text);

    ListReader *read_list = find_list_flag(name);
    if (read_list) {
        Arguments words = take_list(rest);
        if (!words.count)
            return error_set(error, "%s needs KEY=VALUE after it", flag);
        return read_list(draft, words, error) || error_prefix(error, "%s ", flag);
    }

    Field field = find_value_flag(draft->settings, name);
    if (!field.key)
        return error_set(error, "there is no flag %s", quote(flag).text);
    if (!rest->count)
        return error_set(error, "%s needs a value", flag);
    const char *value = take(rest);
    return field.read(value, field.target, error) ||
           error_prefix(error, "%s %s: ", flag, quote(value).text);
}
