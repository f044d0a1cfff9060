#include "protocol/options.h"

#include "protocol/args.h"
#include "search/base/params.h"
#include "src/notation/rule_text.h"
#include "src/platform/thread.h"

#include <inttypes.h>

typedef enum { SPIN, CHECK, COMBO, BUTTON, STRING } OptionType;

enum { BEST_MOVE_ACTION, BEST_MOVE_TURN };
enum { SIMD_AUTO = 0 }; /* the paths follow it */

enum { LISTED_OPTIONS = OPTIONS + (TUNE ? PARAM_COUNT : 0) };

typedef struct {
    const char *name;
    OptionType type;
    int64_t initial, low, high;
} OptionSpec;

static const OptionSpec SPECS[OPTIONS] = {
    [OPTION_HASH] = {"Hash", SPIN, 64, 1, SIZE_MAX > UINT32_MAX ? 65536 : 1024},
    [OPTION_CLEAR_HASH] = {"Clear Hash", BUTTON, 0, 0, 0},
    [OPTION_THREADS] = {"Threads", SPIN, 1, 1, THREADS_ARE_PARALLEL ? MAX_THREADS : 1},
    [OPTION_PONDER] = {"Ponder", CHECK, false, 0, 0},
    [OPTION_MULTI_PV] = {"MultiPV", SPIN, 1, 1, MAX_MULTI_PV},
    [OPTION_MOVE_OVERHEAD] = {"MoveOverhead", SPIN, 10, 0, 5000},
    [OPTION_LEVEL] = {"Level", SPIN, MAX_LEVEL, 0, MAX_LEVEL},
    [OPTION_SEED] = {"Seed", SPIN, 0, 0, INT32_MAX},
    [OPTION_BEST_MOVE] = {"BestMove", COMBO, BEST_MOVE_ACTION, 0, 0},
    [OPTION_RULES] = {"Rules", COMBO, PRESET_STANDARD, 0, 0},
    [OPTION_HOUSE_RULES] = {"HouseRules", STRING, 0, 0, 0},
    [OPTION_TURN_LIMIT] = {"TurnLimit", SPIN, 0, 0, 1000000},
    [OPTION_SIMD] = {"Simd", COMBO, SIMD_AUTO, 0, 0},
    [OPTION_PERFT_HASH] = {"PerftHash", CHECK, false, 0, 0},
    [OPTION_SHOW_WDL] = {"UCI_ShowWDL", CHECK, false, 0, 0},
    [OPTION_EVAL_FILE] = {"EvalFile", STRING, 0, 0, 0},
};

static OptionSpec spec_of(int id) {
    if (id < OPTIONS)
        return SPECS[id];
    const Param *param = param_at(id - OPTIONS);
    return (OptionSpec){param->name, SPIN, param->usual, param->least, param->most};
}

/* Parted by spaces. */
static void list_choices(Text *choices, OptionId id) {
    if (id == OPTION_RULES) {
        for (Preset preset = PRESET_STANDARD; preset < PRESETS; preset++)
            text_printf(choices, " %s", rules_preset_name(preset));
    } else if (id == OPTION_SIMD) {
        text_append(choices, "auto");
        for (SimdPath path = SIMD_PORTABLE; path <= simd_best(); path++)
            text_printf(choices, " %s", simd_name(path));
    } else {
        text_append(choices, id == OPTION_BEST_MOVE ? "action turn" : "false true");
    }
}

Options options_default(RuleChoice rules) {
    Options options = {.rules = rules, .default_rules = rules};
    for (int id = 0; id < OPTIONS; id++)
        options.numbers[id] = SPECS[id].initial;
    return options;
}

/* Word by word, so that any white space may stand between them. */
static bool is_named(Span name, int id) {
    Span wanted = span_of(spec_of(id).name);
    Span a;
    Span b;
    while (args_next(&wanted, &a))
        if (!args_next(&name, &b) || !span_is(b, quote_span(a).text))
            return false;
    return !args_left(name);
}

static bool read_value(Span value, OptionSetting *setting, Error *error) {
    OptionSpec spec = spec_of((int)setting->id);
    if (setting->id == OPTION_EVAL_FILE)
        setting->path = span_is(value, "<empty>") ? span_of("") : span_unquote(value);
    if (spec.type == BUTTON || setting->id == OPTION_EVAL_FILE)
        return true;
    if (setting->id == OPTION_HOUSE_RULES)
        return rule_text_read_house_rules(value, &setting->house, error) ||
               args_refuse(error, value, error->message);
    Span rest = value;
    Span word;
    if (args_next(&rest, &word) && args_left(rest))
        return args_refuse(error, value, "the option takes one word");
    if (spec.type == SPIN)
        return args_number(&value, spec.name, spec.low, spec.high, &setting->number, error);
    SCOPED(Text) choices = {0};
    list_choices(&choices, setting->id);
    setting->number = args_choice(&value, spec.name, text_string(&choices), error);
    return setting->number >= 0;
}

bool options_read_setting(Span name, Span value, OptionSetting *setting, Error *error) {
    for (int id = 0; id < LISTED_OPTIONS; id++)
        if (is_named(name, id)) {
            *setting = (OptionSetting){.id = (OptionId)id};
            return read_value(value, setting, error);
        }
    return error_set(error, "Invalid option: %s", name.length ? quote_span(name).text : "<empty>");
}

void options_apply(Options *options, OptionSetting setting) {
    if (setting.id == OPTION_RULES) {
        options->rules.preset = (Preset)setting.number;
    } else if (setting.id == OPTION_HOUSE_RULES) {
        setting.house.preset = options->rules.preset;
        options->rules = setting.house;
    } else if (setting.id < OPTIONS) {
        options->numbers[setting.id] = setting.number;
        options->best_move_chosen |= setting.id == OPTION_BEST_MOVE;
    }
}

static int64_t default_choice(const Options *options, OptionId id) {
    if (id == OPTION_RULES)
        return options->default_rules.preset;
    return id == OPTION_BEST_MOVE && options->ugi ? BEST_MOVE_TURN : SPECS[id].initial;
}

static void write_choices(Text *text, const Options *options, OptionId id) {
    SCOPED(Text) choices = {0};
    list_choices(&choices, id);
    Span choice = {0};
    Span rest = text_span(&choices);
    for (int64_t index = 0; index <= default_choice(options, id); index++)
        args_next(&rest, &choice);
    text_printf(text, " default %.*s", (int)choice.length, choice.start);
    for (rest = text_span(&choices); SPECS[id].type == COMBO && args_next(&rest, &choice);)
        text_printf(text, " var %.*s", (int)choice.length, choice.start);
}

void options_write(Text *text, const Options *options) {
    static const char *const types[] = {"spin", "check", "combo", "button", "string"};
    HouseRules house = rule_text_house_rules(options->default_rules);
    for (int id = 0; id < LISTED_OPTIONS; id++) {
        OptionSpec spec = spec_of(id);
        text_printf(text, "option name %s type %s", spec.name, types[spec.type]);
        if (spec.type == SPIN)
            text_printf(text, " default %" PRId64 " min %" PRId64 " max %" PRId64, spec.initial,
                        spec.low, spec.high);
        else if (spec.type == CHECK || spec.type == COMBO)
            write_choices(text, options, (OptionId)id);
        else if (spec.type == STRING)
            text_printf(text, " default %s",
                        id == OPTION_HOUSE_RULES && *house.text ? house.text : "<empty>");
        text_append_char(text, '\n');
    }
}

SimdPath options_path(const Options *options) {
    int64_t choice = options->numbers[OPTION_SIMD];
    return choice == SIMD_AUTO ? simd_best() : (SimdPath)(choice - 1);
}

SearchSettings options_search_settings(const Options *options) {
    return (SearchSettings){.path = options_path(options),
                            .threads = (int)options->numbers[OPTION_THREADS],
                            .multi_pv = (int)options->numbers[OPTION_MULTI_PV],
                            .level = (int)options->numbers[OPTION_LEVEL],
                            .seed = (uint64_t)options->numbers[OPTION_SEED],
                            .overhead_ms = options->numbers[OPTION_MOVE_OVERHEAD]};
}

bool options_whole_turns(const Options *options) {
    return options->best_move_chosen ? options->numbers[OPTION_BEST_MOVE] == BEST_MOVE_TURN
                                     : options->ugi;
}

bool options_offer_ponder(const Options *options) {
    return options->numbers[OPTION_PONDER] && !options->ugi;
}
