#include "tools/play/game/options.h"

#include "src/book/deployment.h"
#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "tools/common/console.h"
#include "tools/common/uci_client.h"

enum { DEFAULT_LEVEL = 3, DEFAULT_MILLISECONDS = 2000, MAX_MILLISECONDS = 3600000 };

bool play_options_read_side(Span word, People *people, Error *error) {
    int index = span_find(word, "none north south both");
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

static bool read_side(const char *text, void *people, Error *error) {
    return play_options_read_side(span_of(text), people, error);
}

static bool read_setup(const char *text, void *setup, Error *error) {
    return play_options_read_setup(span_of(text), setup, error);
}

static bool read_color(const char *text, void *use, Error *error) {
    int index = *text ? span_find(span_of(text), "auto always never") : COLOR_ALWAYS;
    *(ColorUse *)use = index < 0 ? COLOR_AUTO : (ColorUse)index;
    return index >= 0 ||
           error_set(error, "expected auto, always or never, not '%s'", quote(text).text);
}

static bool read_no_color(const char *text, void *use, Error *error) {
    (void)text;
    return read_color("never", use, error);
}

static bool finish(void *context, const Invocation *invocation, Error *error) {
    PlayOptions *options = context;
    options->people_given = flags_given(invocation, "side");
    options->level_given = flags_given(invocation, "level");
    options->turn_limit_given = flags_given(invocation, "turn-limit");
    options->rules_given =
        flags_given(invocation, "rules") || flags_given(invocation, "house-rules");
    char **operands = invocation->operands;
    if (*operands && !options->load)
        options->load = *operands++;
    if (*operands)
        return error_set(error, "unexpected word: %s", quote(*operands).text);
    if (options->game_number && !options->load)
        return error_set(error, "--game needs a file to load");
    return !options->load || options->setup == SETUP_DEFAULT ||
           error_set(error, "--load and --setup both choose the position; give only one");
}

#define SETS(member) FLAG_SETS(PlayOptions, member)

static const Flag FLAGS[] = {
    {"side", "SIDE", "north (the default), south, both for two people, or none to watch the engine",
     SETS(people), .read = read_side},
    {"level", "N", "the engine's strength, from 0 to 10 (3)", SETS(level), 0, STRONGEST_LEVEL},
    {"movetime", "MS", "the longest that it thinks about a turn (2000)", SETS(move_milliseconds), 1,
     MAX_MILLISECONDS},
    {"seed", "N", "fixes the random choices", SETS(seed), 0, INT32_MAX},
    {"setup", "NAME",
     "level, for equal chances; free, to place your own army; or book-1987, "
     "pykrieg, pump-house, rio-de-janeiro, marengo or austerlitz",
     SETS(setup), .read = read_setup},
    {"rules", "NAME", "standard, pykrieg or debord", SETS(rules), .read = value_preset},
    {"house-rules", "LIST", "single rules to change, such as networks=off", SETS(rules),
     .read = value_house_rules},
    {"turn-limit", "N", "a draw after turn N; 0 for never (0; 400 more to watch)", SETS(turn_limit),
     0, LARGEST_TURN_LIMIT},
    {"load", "FILE", "go on from a saved game, a PGN file or a KFEN position", SETS(load)},
    {"game", "N", "which game of that file (1)", SETS(game_number), 1, INT32_MAX},
    {"engine", "COMMAND", "the engine (the marengo beside this program, or on PATH)", SETS(engine)},
    {"flip", NULL, "turn the board round, so that North is at the bottom", SETS(flip)},
    {"ascii", NULL, "draw without Unicode", SETS(ascii)},
    {"color", "WHEN", "auto, always or never", SETS(color), .read = read_color, .optional = true},
    {"no-color", NULL, "the same as --color=never", SETS(color), .read = read_no_color},
    {"plain", NULL, "use the typed prompt, as without a terminal", SETS(plain)},
    {0}};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-play [OPTION]... [FILE]\n"
    "\n"
    "Plays A Game of War in the terminal. In the game, type help or rules.\n"
    "FILE is the same as --load FILE.\n",
    FLAGS,
    "Environment:\n"
    "  NO_COLOR            if it is not empty there is no colour, whatever the flags\n"
    "  XDG_STATE_HOME      holds marengo/games; ~/.local/state by default\n"
    "\n"
    "Exit status: 0 for a win, a draw or quitting; 1 for a loss or a surrender;\n"
    "2 for a bad option or file, an engine that cannot play, or a failed output.\n",
    NULL, finish};

PlayOptions play_options_read(char **arguments) {
    PlayOptions options = {.people = PEOPLE_NORTH,
                           .level = DEFAULT_LEVEL,
                           .seed = (int)(random_mix(clock_microseconds()) & INT32_MAX),
                           .move_milliseconds = DEFAULT_MILLISECONDS,
                           .setup = SETUP_DEFAULT};
    console_read_flags(&COMMAND_LINE, arguments, &options);
    const char *no_color = getenv("NO_COLOR");
    if (no_color && *no_color)
        options.color = COLOR_NEVER;
    return options;
}
