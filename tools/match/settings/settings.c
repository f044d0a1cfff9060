#include "tools/match/settings/settings.h"

#include "src/base/pattern.h"
#include "src/notation/rule_text.h"
#include "src/platform/system.h"
#include "tools/match/settings/values.h"

#include <stdlib.h>

enum { DEFAULT_ROUNDS = 5, OPEN_ENDED_ROUNDS = 50000, DEFAULT_MAX_TURNS = 300 };

/* What the flags said, before the defaults and the checks that need all of them. */
typedef struct {
    Settings *settings;
    EngineSettings each;
    Arguments engine_words[MAX_ENGINES];
    int repeat; /* games on an opening; 0 if it is not given */
} Draft;

static bool read_format(const char *text, void *target, Error *error) {
    return event_find_format(text, target) ||
           error_set(error, "expected roundrobin, gauntlet, swiss or arena");
}

static bool read_concurrency(const char *text, void *target, Error *error) {
    int64_t count = 0;
    if (!number_parse(span_of(text), -MAX_CONCURRENCY, MAX_CONCURRENCY, &count))
        return error_set(error, "expected a whole number from 1 to %d, or 0 for all processors",
                         MAX_CONCURRENCY);
    *(int *)target =
        int_clamp((int)count + (count > 0 ? 0 : system_processor_count()), 1, MAX_CONCURRENCY);
    return true;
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

static bool read_model(const char *text, void *target, Error *error) {
    bool logistic = span_is(span_of(text), "logistic");
    *(SprtModel *)target = logistic ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    return logistic || span_is(span_of(text), "normalized") ||
           error_set(error, "expected normalized or logistic");
}

static const char *take(Arguments *rest) {
    rest->count--;
    return *rest->items++;
}

/* A flag whose words are keys with values. */
typedef struct {
    const char *name;
    Field fields[10];
} ListFlag;

static ListFlag find_list_flag(Settings *settings, const char *name) {
    OpeningSettings *openings = &settings->openings;
    PgnDetails *details = &settings->pgn_details;
    Sprt *sprt = &settings->event.sprt;
    const ListFlag flags[] = {
        {"openings",
         {{"file", value_text, &openings->path, false},
          {"order", read_order, &openings->shuffled, false},
          {"start", value_positive, &openings->start, false},
          {"plies", value_count, &openings->plies, false}}},
        {"deploy",
         {{"nodes", value_large, &settings->deploy.nodes, false},
          {"st", value_seconds, &settings->deploy.milliseconds, false}}},
        {"pgnout",
         {{"file", value_text, &settings->pgn.path, true},
          {"append", value_switch, &settings->pgn.append, false},
          {"min", value_switch, &details->minimal, false},
          {"nodes", value_switch, &details->nodes, false},
          {"seldepth", value_switch, &details->seldepth, false},
          {"nps", value_switch, &details->nps, false},
          {"hashfull", value_switch, &details->hashfull, false},
          {"timeleft", value_switch, &details->timeleft, false},
          {"latency", value_switch, &details->latency, false}}},
        {"log",
         {{"file", value_text, &settings->log.path, true},
          {"append", value_switch, &settings->log.append, false}}},
        {"results", {{"file", value_text, &settings->results_path, true}}},
        {"draw",
         {{"movenumber", value_count, &settings->draw.after, false},
          {"movecount", value_positive, &settings->draw.turns, true},
          {"score", value_count, &settings->draw.score, true}}},
        {"resign",
         {{"movecount", value_positive, &settings->resign.turns, true},
          {"score", value_count, &settings->resign.score, true},
          {"twosided", value_switch, &settings->resign.two_sided, false}}},
        {"sprt",
         {{"elo0", value_real, &sprt->elo0, true},
          {"elo1", value_real, &sprt->elo1, true},
          {"alpha", value_real, &sprt->alpha, false},
          {"beta", value_real, &sprt->beta, false},
          {"model", read_model, &sprt->model, false}}},
        {"output", {{0}}},
        {"report", {{0}}},
    };
    for (size_t index = 0; index < sizeof flags / sizeof *flags; index++)
        if (strcmp(flags[index].name, name) == 0)
            return flags[index];
    return (ListFlag){0};
}

/* The words up to the next flag or engine. The first need not look like a key. */
static Arguments take_list(const char *name, Arguments *rest) {
    static Pattern key = {.source = "=|^option\\.|^min$"};
    Arguments list = {rest->items, 0};
    for (; rest->count && rest->items[0][0] != '-'; take(rest), list.count++) {
        const char *word = rest->items[0];
        if ((list.count || strcmp(name, "deploy") == 0) &&
            !pattern_match(&key, span_of(word), NULL) && !foreign_flag_find(name, word).known)
            break;
    }
    return list;
}

static bool read_list(Draft *draft, ListFlag flag, Arguments words, Error *error) {
    Settings *settings = draft->settings;
    settings->event.has_sprt |= strcmp(flag.name, "sprt") == 0;
    settings->deploy.on |= strcmp(flag.name, "deploy") == 0;
    /* As in cutechess, a bare path may stand for file=, and `min` for min=true. */
    Field *first = flag.fields;
    if (first->key && strcmp(first->key, "file") == 0 && !strchr(words.items[0], '=')) {
        first->required = false;
        if (!value_text(take(&words), first->target, error))
            return false;
    }
    for (int index = 0; index < words.count; index++) {
        const char *word = strcmp(words.items[index], "min") ? words.items[index] : "min=true";
        if (!fields_read_word(flag.name, flag.fields, word, error))
            return false;
    }
    return fields_check_required(flag.fields, words, error);
}

static bool add_engine(Draft *draft, Arguments words, Error *error) {
    Event *event = &draft->settings->event;
    if (event->engine_count == MAX_ENGINES)
        return error_set(error, "there may be at most %d engines", MAX_ENGINES);
    draft->engine_words[event->engine_count++] = words;
    return true;
}

static Field find_value_flag(Settings *settings, const char *name) {
    const Field flags[] = {{"rounds", value_positive, &settings->event.rounds, false},
                           {"games", value_positive, &settings->event.games, false},
                           {"tournament", read_format, &settings->event.format, false},
                           {"seeds", value_positive, &settings->event.seeds, false},
                           {"rules", value_preset, &settings->rules, false},
                           {"variant", value_preset, &settings->rules, false},
                           {"house-rules", value_house_rules, &settings->rules, false},
                           {"srand", value_unsigned, &settings->seed, false},
                           {"maxmoves", read_max_turns, &settings->max_turns, false},
                           {"concurrency", read_concurrency, &settings->concurrency, false},
                           {"wait", value_count, &settings->wait, false},
                           {"shard", read_shard, &settings->shard, false},
                           {"duration", value_seconds, &settings->duration, false},
                           {"ratinginterval", value_count, &settings->rating_interval, false},
                           {"tiebreaks", read_tiebreaks, &settings->tiebreaks, false},
                           {"event", value_text, &settings->event_name, false},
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
        draft->repeat = 2;
    else if (strcmp(name, "noswap") == 0)
        settings->event.fixed_sides = true;
    else if (strcmp(name, "use-affinity") == 0)
        settings->use_affinity = true;
    else if (strcmp(name, "quiet") == 0)
        settings->quiet = true;
    else if (strcmp(name, "allow-changes") == 0)
        settings->allow_changes = true;
    else if (strcmp(name, "json") == 0)
        settings->quiet = settings->json = true;
    else if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0)
        settings->task = MATCH_HELP;
    else if (strcmp(name, "version") == 0 || strcmp(name, "v") == 0)
        settings->task = MATCH_VERSION;
    else
        return false;
    return true;
}

/* Two flags that stand alone may have numbers after them in other runners. */
static bool take_optional_value(Draft *draft, const char *name, Arguments *rest, Error *error) {
    static Pattern numbers = {.source = "^\\d[\\d,-]*$"};
    if (!rest->count || !pattern_match(&numbers, span_of(rest->items[0]), NULL))
        return true;
    Quote value = quote(rest->items[0]);
    if (strcmp(name, "use-affinity") == 0)
        return error_set(error,
                         "-use-affinity takes no list; write: taskset -c %s marengo-match "
                         "-use-affinity ...",
                         value.text);
    return strcmp(name, "repeat") != 0 ||
           (value_positive(take(rest), &draft->repeat, error) && draft->repeat <= 2) ||
           error_set(error, "-repeat %s: an opening serves one game or two; write -repeat",
                     value.text);
}

/* Takes the flag at the front of `rest`, and its values, off it. */
static bool take_flag(Draft *draft, Arguments *rest, Error *error) {
    const char *flag = take(rest);
    const char *name = flag + (flag[1] == '-' ? 2 : 1);
    if (take_plain_flag(draft, name))
        return take_optional_value(draft, name, rest, error);
    ForeignFlag foreign = foreign_flag_find(name, "");
    if (foreign.known)
        return !foreign.advice || error_set(error, "%s: %s", word_quote(flag).text, foreign.advice);
    if (draft->settings->task == MATCH_REPORT && strcmp(name, "tiebreaks") != 0)
        return error_set(error, "report does not take %s", word_quote(flag).text);

    bool engine = strcmp(name, "engine") == 0;
    bool each = strcmp(name, "each") == 0;
    ListFlag list = find_list_flag(draft->settings, name);
    if (engine || each || list.name) {
        Arguments words = take_list(list.name ? name : "engine", rest);
        if (!words.count && strcmp(name, "deploy") != 0)
            return error_set(error, "%s needs KEY=VALUE after it", flag);
        return (engine ? add_engine(draft, words, error)
                : each ? engine_settings_read(&draft->each, words, error)
                       : read_list(draft, list, words, error)) ||
               error_prefix(error, "%s ", flag);
    }

    Field field = find_value_flag(draft->settings, name);
    if (!field.key)
        return error_set(error, "there is no flag %s", word_quote(flag).text);
    if (!rest->count)
        return error_set(error, "%s needs a value", flag);
    const char *value = take(rest);
    return field.read(value, field.target, error) ||
           error_prefix(error, "%s %s: ", flag, word_quote(value).text);
}

static void set_defaults(Settings *settings) {
    settings->event.seeds = 1;
    settings->event.sprt = (Sprt){.model = SPRT_NORMALIZED, .alpha = 0.05, .beta = 0.05};
    settings->openings.start = 1;
    settings->openings.plies = -1;
    settings->seed = 1;
    settings->max_turns = DEFAULT_MAX_TURNS;
    settings->concurrency = 1;
    settings->shard.count = 1;
    settings->tiebreaks = tiebreak_default_order();
    settings->pgn.append = settings->log.append = true;
}

static bool read_arguments(Draft *draft, Arguments rest, Error *error) {
    Settings *settings = draft->settings;
    if (rest.count && strcmp(rest.items[0], "report") == 0) {
        settings->task = MATCH_REPORT;
        take(&rest);
    }
    while (rest.count && settings->task != MATCH_HELP && settings->task != MATCH_VERSION) {
        if (word_after(rest.items[0], "env.") && strchr(rest.items[0], '='))
            return error_set(error, "%s must follow -engine or -each",
                             word_quote(rest.items[0]).text);
        if (rest.items[0][0] != '-') {
            settings->operands[settings->operand_count++] = take(&rest);
        } else if (!take_flag(draft, &rest, error)) {
            return false;
        }
    }
    return true;
}

static bool complete_engines(Draft *draft, Error *error) {
    Settings *settings = draft->settings;
    Event *event = &settings->event;
    if (event->engine_count && settings->operand_count)
        return error_set(error, "%s belongs to no flag", word_quote(settings->operands[0]).text);
    event->engine_count += settings->operand_count;
    if (event->engine_count < 2 || event->engine_count > MAX_ENGINES)
        return error_set(error, "name from 2 to %d engines", MAX_ENGINES);
    for (int index = 0; index < event->engine_count; index++) {
        EngineSettings *engine = &settings->engines[index];
        *engine = draft->each;
        if (settings->operand_count)
            engine->command = settings->operands[index];
        if (!engine_settings_read(engine, draft->engine_words[index], error) ||
            !engine_settings_complete(engine, error))
            return error_prefix(error, "engine %d: ", index + 1);
    }
    return true;
}

static int default_rounds(const Settings *settings) {
    const Event *event = &settings->event;
    if (event->format == FORMAT_SWISS) {
        int rounds = 1;
        while (1 << rounds < event->engine_count)
            rounds++;
        return rounds;
    }
    if (!event->has_sprt && !settings->duration)
        return DEFAULT_ROUNDS;
    int encounters = event_encounters_per_round(event);
    int most = encounters > 0 ? MAX_GAMES / encounters / event->games : 1;
    return most < OPEN_ENDED_ROUNDS ? most : OPEN_ENDED_ROUNDS;
}

static bool complete_event(Draft *draft, Error *error) {
    Settings *settings = draft->settings;
    Event *event = &settings->event;
    if (draft->repeat == 2 && event->fixed_sides)
        return error_set(error, "-repeat swaps sides, so it cannot go with -noswap; leave one out");
    if (draft->repeat == 2 && event->games % 2)
        return error_set(error, "-repeat needs an even number of -games; write -games 2");
    if (!event->games) {
        bool pairs = draft->repeat ? draft->repeat == 2 : event->has_sprt || !event->rounds;
        event->games = pairs && !event->fixed_sides ? 2 : 1;
    }
    if (draft->repeat == 1 && event_games_per_opening(event) == 2)
        return error_set(error, "-repeat 1: an even number of -games is played in pairs; for a new "
                                "opening each game, write -games 1 and more -rounds");
    if (!event->rounds)
        event->rounds = default_rounds(settings);
    if (event->seeds > 1 && event->format != FORMAT_GAUNTLET)
        return error_set(error, "-seeds is for -tournament gauntlet");
    if (settings->shard.count > 1 && !event_is_fixed(event))
        return error_set(error, "-shard cannot split -tournament %s: its pairings need all results",
                         event_format_name(event->format));
    const char *refusal = event_refusal(event);
    return !refusal || error_set(error, "%s", refusal);
}

static bool check_rest(const Settings *settings, Error *error) {
    if (!settings->openings.path && settings->openings.plies >= 0)
        return error_set(error, "-openings plies= is for the games of a file=");
    if (settings->use_affinity && settings->concurrency > system_processor_count())
        return error_set(error,
                         "-use-affinity needs a processor for each game: write -concurrency %d",
                         system_processor_count());
    return true;
}

static bool complete(Draft *draft, Error *error) {
    const Settings *settings = draft->settings;
    if (settings->task == MATCH_REPORT)
        return settings->operand_count || error_set(error, "report needs a results file");
    return settings->task != MATCH_PLAY ||
           (complete_engines(draft, error) && complete_event(draft, error) &&
            check_rest(settings, error));
}

Settings *settings_create(Arguments arguments, Error *error) {
    Settings *settings = heap_zeroed(1, sizeof *settings);
    settings->operands = heap_zeroed((size_t)arguments.count, sizeof *settings->operands);
    set_defaults(settings);
    Draft draft = {.settings = settings};
    engine_settings_init(&draft.each);
    if (read_arguments(&draft, arguments, error) && complete(&draft, error))
        return settings;
    settings_destroy(settings);
    return NULL;
}

void settings_destroy(Settings *settings) {
    if (settings)
        free(settings->operands);
    free(settings);
}
