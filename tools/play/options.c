#include "tools/play/options.h"

#include "src/base/flags.h"
#include "src/base/random.h"
#include "src/book/deployment.h"
#include "src/notation/rule_text.h"
#include "src/platform/clock.h"
#include "tools/common/uci_client.h"

#include <getopt.h>

enum { DEFAULT_MILLISECONDS = 2000, MAX_MILLISECONDS = 3600000 };

const char *play_options_help(void) {
    return "Usage: marengo-play [OPTION]...\n"
           "\n"
           "Plays A Game of War in the terminal. In the game, type help or rules.\n"
           "\n"
           "  --side SIDE         north (the default), south, both for two people, or none\n"
           "                      to watch the engine\n"
           "  --level N           the engine's strength, from 0 to 10 (3)\n"
           "  --movetime MS       the longest that it thinks about a turn (2000)\n"
           "  --seed N            fixes the random choices\n"
           "  --setup NAME        book-1987, pykrieg, pump-house, rio-de-janeiro, marengo or\n"
           "                      austerlitz; or free, to place your own army\n"
           "  --rules NAME        standard, pykrieg or debord\n"
           "  --house-rules LIST  single rules to change, such as networks=off\n"
           "  --turn-limit N      a draw after turn N; 0 for never (0; 400 more to watch)\n"
           "  --load FILE         go on from a saved game or a KFEN position\n"
           "  --engine COMMAND    the engine (the marengo beside this program, or on PATH)\n"
           "  --ascii             draw without Unicode\n"
           "  --color[=WHEN]      auto, always or never; NO_COLOR beats it\n"
           "  --no-color          the same as --color=never\n"
           "  --plain             use the typed prompt, as without a terminal\n"
           "  -h, --help          show this text\n"
           "  --version           show the version\n"
           "\n"
           "Exit status: 0 for a win, a draw or quitting; 1 for a loss or a surrender;\n"
           "2 for a bad option or file.\n";
}

static bool read_people(PlayOptions *options, const char *text, Error *error) {
    static const char *const names[] = {"none", "north", "south", "both"};
    options->people_given = true;
    for (options->people = PEOPLE_NONE; options->people <= PEOPLE_BOTH; options->people++)
        if (span_is(span_of(text), names[options->people]))
            return true;
    return error_set(error, "--side must be north, south, both or none, not '%s'",
                     quote(text).text);
}

static bool find_color(const char *text, ColorUse *use) {
    static const char *const names[] = {"auto", "always", "never"};
    for (ColorUse each = COLOR_AUTO; each <= COLOR_NEVER; each++) {
        if (span_is(span_of(text), names[each])) {
            *use = each;
            return true;
        }
    }
    return false;
}

static bool read_setup(PlayOptions *options, const char *text, Error *error) {
    options->setup = span_is(span_of(text), "free") ? SETUP_FREE : deployment_find(text);
    if (options->setup != -1)
        return true;
    error_set(error, "--setup: nothing is called '%s'; there are free", quote(text).text);
    for (int index = 0; index < deployment_count(); index++)
        error_set(error, "%s, %s", error->message, deployment_name(index));
    return false;
}

static bool read_flag(PlayOptions *options, int flag, const char *value, Error *error) {
    switch (flag) {
    case 'S':
        return read_people(options, value, error);
    case 'L':
        options->level_given = true;
        return flags_read_number("--level", value, 0, STRONGEST_LEVEL, &options->level, error);
    case 'M':
        return flags_read_number("--movetime", value, 1, MAX_MILLISECONDS,
                                 &options->move_milliseconds, error);
    case 'D':
        return flags_read_number("--seed", value, 0, INT32_MAX, &options->seed, error);
    case 'T':
        options->turn_limit_given = true;
        return flags_read_number("--turn-limit", value, 0, LARGEST_TURN_LIMIT, &options->turn_limit,
                                 error);
    case 'U':
        return read_setup(options, value, error);
    case 'R':
        options->rules_given = true;
        return rule_text_read_preset(span_of(value), &options->rules, error) ||
               error_prefix(error, "--rules: ");
    case 'H':
        options->rules_given = true;
        return rule_text_read_house_rules(span_of(value), &options->rules, error) ||
               error_prefix(error, "--house-rules: ");
    case 'C':
        return find_color(value ? value : "always", &options->color) ||
               error_set(error, "--color must be auto, always or never, not '%s'",
                         quote(value).text);
    case 'N':
        options->color = COLOR_NEVER;
        return true;
    case 'F':
        options->load = value;
        return *value || error_set(error, "--load needs a file");
    case 'E':
        options->engine = value;
        return true;
    default:
        options->ascii |= flag == 'A';
        options->plain |= flag == 'P';
        options->version |= flag == 'V';
        options->help |= flag == 'h';
        return true;
    }
}

bool play_options_parse(PlayOptions *options, int count, char **arguments, Error *error) {
    static const struct option flags[] = {{"side", required_argument, NULL, 'S'},
                                          {"level", required_argument, NULL, 'L'},
                                          {"movetime", required_argument, NULL, 'M'},
                                          {"seed", required_argument, NULL, 'D'},
                                          {"turn-limit", required_argument, NULL, 'T'},
                                          {"setup", required_argument, NULL, 'U'},
                                          {"rules", required_argument, NULL, 'R'},
                                          {"house-rules", required_argument, NULL, 'H'},
                                          {"load", required_argument, NULL, 'F'},
                                          {"engine", required_argument, NULL, 'E'},
                                          {"color", optional_argument, NULL, 'C'},
                                          {"no-color", no_argument, NULL, 'N'},
                                          {"ascii", no_argument, NULL, 'A'},
                                          {"plain", no_argument, NULL, 'P'},
                                          {"version", no_argument, NULL, 'V'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    *options = (PlayOptions){.people = PEOPLE_NORTH,
                             .level = DEFAULT_LEVEL,
                             .seed = (int)(random_mix(clock_microseconds()) & INT32_MAX),
                             .move_milliseconds = DEFAULT_MILLISECONDS,
                             .setup = SETUP_DEFAULT};
    for (int flag = 0; (flag = getopt_long(count, arguments, "+:h", flags, NULL)) >= 0;) {
        if (!flags_accept(flag, arguments, error))
            return false;
        if (flag == 'C' && !optarg && optind < count && arguments[optind][0] != '-')
            optarg = arguments[optind++];
        if (!read_flag(options, flag, optarg, error))
            return false;
    }
    if (optind < count)
        return error_set(error, "unexpected word: %s (a saved game goes after --load)",
                         quote(arguments[optind]).text);
    if (options->load && options->setup != SETUP_DEFAULT)
        return error_set(error, "--load and --setup both choose the position; give only one");
    const char *no_color = getenv("NO_COLOR");
    if (no_color && *no_color)
        options->color = COLOR_NEVER;
    return true;
}
