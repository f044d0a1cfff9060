#include "tools/play/game/options.h"

#include "src/book/deployment.h"
#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "tools/common/uci_client.h"

enum { DEFAULT_LEVEL = 3, DEFAULT_MILLISECONDS = 2000, MAX_MILLISECONDS = 3600000 };

enum {
    FLAG_SIDE,
    FLAG_LEVEL,
    FLAG_MOVETIME,
    FLAG_SEED,
    FLAG_SETUP,
    FLAG_RULES,
    FLAG_HOUSE_RULES,
    FLAG_TURN_LIMIT,
    FLAG_LOAD,
    FLAG_GAME,
    FLAG_ENGINE,
    FLAG_FLIP,
    FLAG_ASCII,
    FLAG_COLOR,
    FLAG_NO_COLOR,
    FLAG_PLAIN,
    FLAG_COUNT
};

static const Flag FLAGS[FLAG_COUNT] = {
    [FLAG_SIDE] =
        {"side", "SIDE",
         .help = "north (the default), south, both for two people, or none to watch the engine"},
    [FLAG_LEVEL] = {"level", "N", .help = "the engine's strength, from 0 to 10 (3)"},
    [FLAG_MOVETIME] = {"movetime", "MS", .help = "the longest that it thinks about a turn (2000)"},
    [FLAG_SEED] = {"seed", "N", .help = "fixes the random choices"},
    [FLAG_SETUP] = {"setup", "NAME",
                    .help = "level, for equal chances; free, to place your own army; or book-1987, "
                            "pykrieg, pump-house, rio-de-janeiro, marengo or austerlitz"},
    [FLAG_RULES] = {"rules", "NAME", .help = "standard, pykrieg or debord"},
    [FLAG_HOUSE_RULES] = {"house-rules", "LIST",
                          .help = "single rules to change, such as networks=off"},
    [FLAG_TURN_LIMIT] = {"turn-limit", "N",
                         .help = "a draw after turn N; 0 for never (0; 400 more to watch)"},
    [FLAG_LOAD] = {"load", "FILE",
                   .help = "go on from a saved game, a PGN file or a KFEN position"},
    [FLAG_GAME] = {"game", "N", .help = "which game of that file (1)"},
    [FLAG_ENGINE] = {"engine", "COMMAND",
                     .help = "the engine (the marengo beside this program, or on PATH)"},
    [FLAG_FLIP] = {"flip", .help = "turn the board round, so that North is at the bottom"},
    [FLAG_ASCII] = {"ascii", .help = "draw without Unicode"},
    [FLAG_COLOR] = {"color", "WHEN", "auto, always or never", .optional = true},
    [FLAG_NO_COLOR] = {"no-color", .help = "the same as --color=never"},
    [FLAG_PLAIN] = {"plain", .help = "use the typed prompt, as without a terminal"},
};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-play [OPTION]... [FILE]\n"
    "\n"
    "Plays A Game of War in the terminal. In the game, type help or rules.\n"
    "FILE is the same as --load FILE.\n",
    FLAGS, FLAG_COUNT,
    "Environment:\n"
    "  NO_COLOR            if it is not empty there is no colour, whatever the flags\n"
    "  XDG_STATE_HOME      holds marengo/games; ~/.local/state by default\n"
    "\n"
    "Exit status: 0 for a win, a draw or quitting; 1 for a loss or a surrender;\n"
    "2 for a bad option or file, an engine that cannot play, or a failed output.\n"};

void play_options_write_help(Text *text) {
    flags_write_help(text, &COMMAND_LINE);
}

/* The index of the word among `count` names, or -1. */
static int find_name(Span word, const char *const *names, int count) {
    while (count-- && !span_is(word, names[count]))
        continue;
    return count;
}

bool play_options_read_side(Span word, People *people, Error *error) {
    static const char *const names[] = {"none", "north", "south", "both"};
    int index = find_name(word, names, PEOPLE_BOTH + 1);
    if (index < 0)
        return error_set(error, "a side is north, south, both or none, not '%s'",
                         quote_span(word).text);
    *people = (People)index;
    return true;
}

bool play_options_read_setup(Span word, int *setup, Error *error) {
    int found = deployment_find(quote_span(word).text);
    if (span_is(word, "free"))
        found = SETUP_FREE;
    else if (span_is(word, "level"))
        found = SETUP_LEVEL;
    if (found != -1) {
        *setup = found;
        return true;
    }
    error_set(error, "nothing is called '%s'; there are level, free", quote_span(word).text);
    for (int index = 0; index < deployment_count(); index++)
        error_set(error, "%s, %s", error->message, deployment_name(index));
    return false;
}

static bool read_color(const char *value, ColorUse *use, Error *error) {
    static const char *const names[] = {"auto", "always", "never"};
    int index = find_name(span_of(value), names, COLOR_NEVER + 1);
    *use = index < 0 ? COLOR_AUTO : (ColorUse)index;
    return index >= 0 ||
           error_set(error, "--color must be auto, always or never, not '%s'", quote(value).text);
}

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    PlayOptions *options = context;
    options->people_given |= flag == FLAG_SIDE;
    options->level_given |= flag == FLAG_LEVEL;
    options->turn_limit_given |= flag == FLAG_TURN_LIMIT;
    options->rules_given |= flag == FLAG_RULES || flag == FLAG_HOUSE_RULES;
    switch (flag) {
    case FLAG_SIDE:
        return play_options_read_side(span_of(value), &options->people, error);
    case FLAG_LEVEL:
        return flags_read_number("--level", value, 0, STRONGEST_LEVEL, &options->level, error);
    case FLAG_MOVETIME:
        return flags_read_number("--movetime", value, 1, MAX_MILLISECONDS,
                                 &options->move_milliseconds, error);
    case FLAG_SEED:
        return flags_read_number("--seed", value, 0, INT32_MAX, &options->seed, error);
    case FLAG_TURN_LIMIT:
        return flags_read_number("--turn-limit", value, 0, LARGEST_TURN_LIMIT, &options->turn_limit,
                                 error);
    case FLAG_GAME:
        return flags_read_number("--game", value, 1, INT32_MAX, &options->game_number, error);
    case FLAG_SETUP:
        return play_options_read_setup(span_of(value), &options->setup, error);
    case FLAG_RULES:
        return rule_text_read_preset(span_of(value), &options->rules, error);
    case FLAG_HOUSE_RULES:
        return rule_text_read_house_rules(span_of(value), &options->rules, error);
    case FLAG_COLOR:
        return read_color(value ? value : "always", &options->color, error);
    case FLAG_NO_COLOR:
        return read_color("never", &options->color, error);
    case FLAG_LOAD:
        options->load = value;
        return *value || error_set(error, "--load needs a file");
    case FLAG_ENGINE:
        options->engine = value;
        return true;
    default:
        options->flip |= flag == FLAG_FLIP;
        options->ascii |= flag == FLAG_ASCII;
        options->plain |= flag == FLAG_PLAIN;
        return true;
    }
}

static bool read_operands(PlayOptions *options, char **operands, Error *error) {
    if (*operands && !options->load)
        options->load = *operands++;
    if (*operands)
        return error_set(error, "unexpected word: %s", quote(*operands).text);
    if (options->game_number && !options->load)
        return error_set(error, "--game needs a file to load");
    return !options->load || options->setup == SETUP_DEFAULT ||
           error_set(error, "--load and --setup both choose the position; give only one");
}

FlagsResult play_options_parse(PlayOptions *options, char **arguments, Error *error) {
    *options = (PlayOptions){.people = PEOPLE_NORTH,
                             .level = DEFAULT_LEVEL,
                             .seed = (int)(random_mix(clock_microseconds()) & INT32_MAX),
                             .move_milliseconds = DEFAULT_MILLISECONDS,
                             .setup = SETUP_DEFAULT};
    FlagsResult result =
        flags_parse(&COMMAND_LINE, arguments, read_flag, options, &arguments, error);
    const char *no_color = getenv("NO_COLOR");
    if (no_color && *no_color)
        options->color = COLOR_NEVER;
    return result != FLAGS_READ || read_operands(options, arguments, error) ? result
                                                                            : FLAGS_REFUSED;
}
