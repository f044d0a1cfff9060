#include "tools/compare/options.h"

#include "src/notation/rule_text.h"
#include "tools/common/uci_client.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DEPTH = 64, MAX_WORKERS = 256, DEFAULT_TIMEOUT_SECONDS = 60 };

enum { FULL_GAME, WORKERS, TIMEOUT, RULES, HOUSE_RULES, OPTION, VERBOSE, FLAG_COUNT };

static const Flag FLAGS[FLAG_COUNT] = {
    [FULL_GAME] = {"full-game", .help = "moves: compare in every position of each game"},
    [WORKERS] = {"workers", "N", .help = "moves: check N games at once (1)"},
    [TIMEOUT] = {"timeout", "SECONDS", .help = "the longest wait for a reply; 0 for no limit (60)"},
    [RULES] = {"rules", "NAME", .help = "set Rules on both engines: standard, pykrieg or debord"},
    [HOUSE_RULES] = {"house-rules", "LIST", .help = "set HouseRules on both, such as networks=off"},
    [OPTION] = {"option", "NAME[=VALUE]", .help = "set any other option on both; may be repeated"},
    [VERBOSE] = {"verbose", .help = "copy all that is sent and received to standard error"},
};

const CommandLine compare_command_line = {
    "Usage: marengo-compare perft A B POSITION DEPTH [OPTION]...\n"
    "       marengo-compare moves A B FILE [OPTION]...\n"
    "\n"
    "Finds where two engines disagree about the legal actions of A Game of War.\n"
    "A and B are each a program's file, or a command line with quotes.\n"
    "\n"
    "Commands:\n"
    "  perft  compares the counts at each depth up to DEPTH, then walks down to the\n"
    "         first position where they differ. POSITION is startpos, a KFEN string\n"
    "         or a file of one game.\n"
    "  moves  compares the legal actions at the end of each game in FILE, or - for\n"
    "         standard input: PGN, a match's results, a KFEN document, or lines of\n"
    "         [startpos | KFEN] [moves] ACTION...\n",
    FLAGS, FLAG_COUNT,
    "No option is set on an engine unless it is asked for here.\n"
    "\n"
    "Exit status: 0 if the engines agree, 1 if they differ, 2 on trouble.\n"};

static bool read_timeout(CompareOptions *options, const char *text, Error *error) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= 1e9))
        return error_set(error, "--timeout must be a number of seconds, not '%s'",
                         quote(text).text);
    options->timeout_milliseconds = (int64_t)ceil(seconds * 1000);
    return true;
}

static bool add_option(CompareOptions *options, Span name, const char *value, Error *error) {
    if (options->engine_option_count == MAX_ENGINE_OPTIONS)
        return error_set(error, "more than %d engine options", MAX_ENGINE_OPTIONS);
    EngineOption *option = &options->engine_options[options->engine_option_count++];
    if (name.length >= sizeof option->name)
        return error_set(error, "an option's name is too long: %s", quote_span(name).text);
    memcpy(option->name, name.start, name.length);
    option->value = value;
    return uci_check_option(option->name, value, error);
}

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    CompareOptions *options = context;
    switch (flag) {
    case FULL_GAME:
        return options->full_game = true;
    case VERBOSE:
        return options->verbose = true;
    case WORKERS:
        return flags_read_number("--workers", value, 1, MAX_WORKERS, &options->workers, error);
    case TIMEOUT:
        return read_timeout(options, value, error);
    case RULES:
        return rule_text_read_preset(span_of(value), &options->rules, error) &&
               add_option(options, span_of("Rules"), rules_preset_name(options->rules.preset),
                          error);
    case HOUSE_RULES:
        options->house_rules = value;
        return rule_text_read_house_rules(span_of(value), &options->rules, error) &&
               add_option(options, span_of("HouseRules"), value, error);
    default: {
        size_t length = strcspn(value, "=");
        return add_option(options, (Span){value, length}, value[length] ? value + length + 1 : NULL,
                          error);
    }
    }
}

static bool read_operands(CompareOptions *options, char **operands, Error *error) {
    int count = 0;
    while (operands[count])
        count++;
    if (!count)
        return error_set(error, "name a command: perft or moves");
    if (!strcmp(operands[0], "help"))
        return true;
    bool perft = !strcmp(operands[0], "perft");
    if (!perft && strcmp(operands[0], "moves") != 0)
        return error_set(error, "no such command: %s", quote(operands[0]).text);
    if (count != (perft ? 5 : 4))
        return error_set(error, "%s takes %s; quote an engine's command if it has several words",
                         operands[0], perft ? "A B POSITION DEPTH" : "A B FILE");
    if (perft && (options->full_game || options->workers > 1))
        return error_set(error, "--full-game and --workers are for moves, not perft");
    options->task = perft ? COMPARE_PERFT : COMPARE_MOVES;
    options->engines[0] = operands[1];
    options->engines[1] = operands[2];
    options->source = operands[3];
    return !perft || flags_read_number("DEPTH", operands[4], 1, MAX_DEPTH, &options->depth, error);
}

bool compare_options_parse(CompareOptions *options, char **arguments, Error *error) {
    *options =
        (CompareOptions){.workers = 1, .timeout_milliseconds = DEFAULT_TIMEOUT_SECONDS * 1000};
    char **operands = NULL;
    FlagsResult result =
        flags_parse(&compare_command_line, arguments, read_flag, options, &operands, error);
    options->task = result == FLAGS_VERSION ? COMPARE_VERSION : COMPARE_HELP;
    return result == FLAGS_READ ? read_operands(options, operands, error) : result != FLAGS_REFUSED;
}
