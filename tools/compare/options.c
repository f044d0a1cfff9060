#include "tools/compare/options.h"

#include "src/base/flags.h"
#include "src/notation/rule_text.h"
#include "tools/common/client.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_DEPTH = 64, MAX_WORKERS = 256, DEFAULT_TIMEOUT_SECONDS = 60 };

const char *options_help(void) {
    return "Usage: marengo-compare perft A B POSITION DEPTH [OPTION]...\n"
           "       marengo-compare moves A B FILE [OPTION]...\n"
           "\n"
           "Finds where two engines disagree about the legal actions of A Game of War.\n"
           "A and B are each a program's file, or a command such as 'marengo --rules debord'.\n"
           "\n"
           "  perft  compares the counts at each depth up to DEPTH, then walks down to the first\n"
           "         position where they differ. POSITION is startpos, a KFEN or a file.\n"
           "  moves  compares the legal actions at the end of each game in FILE (- for standard\n"
           "         input): lines of '[startpos | KFEN] [moves] ACTION...', a match's results\n"
           "         file, PGN, or a KFEN document.\n"
           "\n"
           "  --full-game            moves: compare in every position of each game\n"
           "  --workers N            moves: check N games at once (1)\n"
           "  --timeout SECONDS      the longest wait for a reply; 0 for no limit (60)\n"
           "  --rules NAME           set Rules on both engines: standard, pykrieg or debord\n"
           "  --house-rules LIST     set HouseRules on both, such as networks=off\n"
           "  --option NAME[=VALUE]  set any other option on both; may be repeated\n"
           "  --verbose              copy all that is sent and received to standard error\n"
           "  -h, --help             show this text\n"
           "  --version              show the version\n"
           "\n"
           "No option is set on an engine unless it is asked for here.\n"
           "Exit status: 0 if the engines agree, 1 if they differ, 2 on trouble.\n";
}

static bool read_timeout(Options *options, const char *text, Error *error) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= 1e9))
        return error_set(error, "--timeout must be a number of seconds, not '%s'",
                         quote(text).text);
    options->timeout_milliseconds = (int64_t)ceil(seconds * 1000);
    return true;
}

static bool add_option(Options *options, const char *name, const char *value, Error *error) {
    if (options->engine_option_count == MAX_ENGINE_OPTIONS)
        return error_set(error, "more than %d engine options", MAX_ENGINE_OPTIONS);
    options->engine_options[options->engine_option_count++] = (EngineOption){name, value};
    return client_check_option(name, value, error);
}

static bool add_assignment(Options *options, char *assignment, Error *error) {
    char *value = strchr(assignment, '=');
    if (value)
        *value++ = '\0';
    return add_option(options, assignment, value, error);
}

static bool read_flag(Options *options, int flag, char *value, Error *error) {
    switch (flag) {
    case 'F':
        options->full_game = true;
        return true;
    case 'V':
        options->verbose = true;
        return true;
    case 'W':
        return flags_read_number("--workers", value, 1, MAX_WORKERS, &options->workers, error);
    case 'T':
        return read_timeout(options, value, error);
    case 'R':
        if (!rule_text_read_preset(span_of(value), &options->rules, error))
            return error_prefix(error, "--rules: ");
        return add_option(options, "Rules", rules_preset_name(options->rules.preset), error);
    case 'H':
        if (!rule_text_read_house_rules(span_of(value), &options->rules, error))
            return error_prefix(error, "--house-rules: ");
        return add_option(options, "HouseRules", value, error);
    default:
        return add_assignment(options, value, error);
    }
}

static bool read_operands(Options *options, int count, char **operands, Error *error) {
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
    options->task = perft ? TASK_PERFT : TASK_MOVES;
    options->engines[0] = operands[1];
    options->engines[1] = operands[2];
    options->source = operands[3];
    return !perft || flags_read_number("DEPTH", operands[4], 1, MAX_DEPTH, &options->depth, error);
}

bool options_parse(Options *options, int count, char **arguments, Error *error) {
    static const struct option flags[] = {
        {"full-game", no_argument, NULL, 'F'},         {"workers", required_argument, NULL, 'W'},
        {"timeout", required_argument, NULL, 'T'},     {"rules", required_argument, NULL, 'R'},
        {"house-rules", required_argument, NULL, 'H'}, {"option", required_argument, NULL, 'O'},
        {"verbose", no_argument, NULL, 'V'},           {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},           {0}};
    *options = (Options){.workers = 1, .timeout_milliseconds = DEFAULT_TIMEOUT_SECONDS * 1000};
    for (int flag = 0; (flag = getopt_long(count, arguments, ":h", flags, NULL)) >= 0;) {
        if (flag == 'h' || flag == 'v') {
            options->task = flag == 'h' ? TASK_HELP : TASK_VERSION;
            return true;
        }
        if (!flags_accept(flag, arguments, error) || !read_flag(options, flag, optarg, error))
            return false;
    }
    return read_operands(options, count - optind, arguments + optind, error);
}
