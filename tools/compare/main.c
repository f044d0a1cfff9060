/* marengo-compare: its command line. */
#include "src/notation/rule_text.h"
#include "src/platform/stream.h"
#include "tools/common/console.h"
#include "tools/common/uci_client.h"
#include "tools/compare/compare.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_DEPTH = 64, MAX_WORKERS = 256, DEFAULT_TIMEOUT_SECONDS = 60 };

static bool read_timeout(const char *text, void *milliseconds, Error *error) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= 1e9))
        return error_set(error, "expected a number of seconds, not '%s'", quote(text).text);
    *(int64_t *)milliseconds = (int64_t)ceil(seconds * 1000);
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

static bool read_preset(const char *text, void *target, Error *error) {
    CompareOptions *options = target;
    return value_preset(text, &options->rules, error) &&
           add_option(options, span_of("Rules"), rules_preset_name(options->rules.preset), error);
}

static bool read_house_rules(const char *text, void *target, Error *error) {
    CompareOptions *options = target;
    options->house_rules = text;
    return value_house_rules(text, &options->rules, error) &&
           add_option(options, span_of("HouseRules"), text, error);
}

static bool read_option(const char *text, void *options, Error *error) {
    size_t length = strcspn(text, "=");
    return add_option(options, (Span){text, length}, text[length] ? text + length + 1 : NULL,
                      error);
}

static bool finish(void *context, const Invocation *invocation, Error *error) {
    CompareOptions *options = context;
    char **operands = invocation->operands;
    int count = 0;
    while (operands[count])
        count++;
    options->task = (CompareTask)invocation->command;
    bool perft = options->task == COMPARE_PERFT;
    if (count != (perft ? 4 : 3))
        return error_set(error, "%s takes %s; quote an engine's command if it has several words",
                         invocation->command_name, perft ? "A B POSITION DEPTH" : "A B FILE");
    options->engines[0] = operands[0];
    options->engines[1] = operands[1];
    options->source = operands[2];
    return !perft || flags_read_number("DEPTH", operands[3], 1, MAX_DEPTH, &options->depth, error);
}

#define SETS(member) FLAG_SETS(CompareOptions, member)

static const Flag FLAGS[] = {
    {"full-game", NULL, "moves: compare in every position of each game", SETS(full_game),
     .commands = "moves"},
    {"workers", "N", "moves: check N games at once (1)", SETS(workers), 1, MAX_WORKERS,
     .commands = "moves"},
    {"timeout", "SECONDS", "the longest wait for a reply; 0 for no limit (60)",
     SETS(timeout_milliseconds), .read = read_timeout},
    {"rules", "NAME", "set Rules on both engines: standard, pykrieg or debord",
     .read = read_preset},
    {"house-rules", "LIST", "set HouseRules on both, such as networks=off",
     .read = read_house_rules},
    {"option", "NAME[=VALUE]", "set any other option on both; may be repeated",
     .read = read_option},
    {"verbose", NULL, "copy all that is sent and received to standard error", SETS(verbose)},
    {0}};

static const CommandLine COMMAND_LINE = {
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
    FLAGS,
    "No option is set on an engine unless it is asked for here.\n"
    "\n"
    "Exit status: 0 if the engines agree, 1 if they differ, 2 on trouble.\n",
    "perft moves", finish};

int main(int count, char **arguments) {
    (void)count;
    console_start("marengo-compare");
    CompareOptions options = {.workers = 1, .timeout_milliseconds = DEFAULT_TIMEOUT_SECONDS * 1000};
    console_read_flags(&COMMAND_LINE, arguments, &options);
    Error error;
    Verdict verdict = options.task == COMPARE_PERFT ? compare_perft(&options, &error)
                                                    : compare_moves(&options, &error);
    if (verdict != VERDICT_TROUBLE && stream_flush_stdout(&error))
        return (int)verdict;
    console_error(&error);
    return VERDICT_TROUBLE;
}
