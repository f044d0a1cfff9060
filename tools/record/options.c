#include "tools/record/options.h"

#include "src/base/flags.h"
#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/notation/rule_text.h"

#include <getopt.h>
#include <inttypes.h>
#include <limits.h>

enum { DEFAULT_NODES = 20000, DEFAULT_TIMEOUT_SECONDS = 60 };

static const struct option FLAGS[] = {
    {"to", required_argument, NULL, 'F'},       {"output", required_argument, NULL, 'o'},
    {"tag", required_argument, NULL, 'A'},      {"game", required_argument, NULL, 'G'},
    {"turn", required_argument, NULL, 'U'},     {"engine", required_argument, NULL, 'E'},
    {"nodes", required_argument, NULL, 'N'},    {"depth", required_argument, NULL, 'D'},
    {"movetime", required_argument, NULL, 'M'}, {"timeout", required_argument, NULL, 'T'},
    {"rules", required_argument, NULL, 'R'},    {"house-rules", required_argument, NULL, 'H'},
    {"quiet", no_argument, NULL, 'q'},          {"version", no_argument, NULL, 'V'},
    {"help", no_argument, NULL, 'h'},           {0}};

/* Each command, with the letters of the flags that it takes. */
static const struct {
    const char *name, *flags;
} COMMANDS[] = {[TASK_CONVERT] = {"convert", "GRHqoAFU"},
                [TASK_CHECK] = {"check", "GRHq"},
                [TASK_ANNOTATE] = {"annotate", "GRHqoAENDMT"},
                [TASK_SVG] = {"svg", "GRHqoAU"},
                [TASK_HTML] = {"html", "GRHqoA"}};

const char *options_help(void) {
    return "Usage: marengo-record COMMAND FILE [OPTION]...\n"
           "\n"
           "Works on records of A Game of War. FILE holds PGN, a KFEN document, a match's\n"
           "results or a list of actions. It may also be - for standard input, a KFEN\n"
           "string, or startpos.\n"
           "\n"
           "  convert   writes the games in another format\n"
           "  check     replays every game and variation, and names the first illegal action\n"
           "  annotate  has the engine add scores, mark mistakes and give better turns\n"
           "  svg       draws a position with its lines of communication\n"
           "  html      writes one page that steps through a game\n"
           "\n"
           "  --to FORMAT         convert: pgn, kfen, moves or position (by -o, or pgn)\n"
           "  -o, --output FILE   write to a file, which is replaced only if all goes well\n"
           "  --tag KEY=VALUE     set a tag in each game; may be repeated\n"
           "  --game N            take only the Nth game of the file\n"
           "  --turn N            convert, svg: stop after turn N; 0 is before the first\n"
           "  --engine COMMAND    annotate: the engine (marengo, beside this or on PATH)\n"
           "  --nodes N, --depth N, --movetime MS\n"
           "                      annotate: limits for each position (20000 nodes)\n"
           "  --timeout SECONDS   annotate: the longest wait for a reply; 0 for none (60)\n"
           "  --rules NAME        for records that name none: standard, pykrieg or debord\n"
           "  --house-rules LIST  the same, such as networks=off\n"
           "  -q, --quiet         no notices and no progress\n"
           "  -h, --help          show this text\n"
           "  --version           show the version\n"
           "\n"
           "Exit status: 0 if all is well, 1 for a bad record, 2 for any other trouble.\n";
}

static const char *flag_name(int flag) {
    const struct option *known = FLAGS;
    while (known->val != flag)
        known++;
    return known->name;
}

static bool read_number(const char *text, int64_t low, int64_t high, int64_t *value, Error *error) {
    return number_parse(span_of(text), low, high, value) ||
           error_set(error, "expected a number from %" PRId64 " to %" PRId64 ", not '%s'", low,
                     high, quote(text).text);
}

static bool add_tag(Options *options, char *assignment, Error *error) {
    static Pattern form = {.source = "^\\w++="};
    if (!pattern_match(&form, span_of(assignment), NULL))
        return error_set(error, "expected KEY=VALUE, with letters, digits and _ in the key");
    if (options->tag_count == MAX_GIVEN_TAGS)
        return error_set(error, "more than %d tags", MAX_GIVEN_TAGS);
    char *value = strchr(assignment, '=');
    *value++ = '\0';
    const char *usual = tag_usual_name(span_of(assignment));
    Span name = span_of(usual ? usual : assignment);
    if (tag_is_binding(name))
        return error_set(error,
                         "%s decides how a game is replayed, so it cannot be changed; "
                         "--rules and --house-rules serve a record that names no rules",
                         assignment);
    if (span_is(name, "Result") && !game_result_read(span_of(value), &(GameResult){0}))
        return error_set(error, "a Result is 1-0, 0-1, 1/2-1/2 or *");
    options->tags[options->tag_count++] = (Tag){(char *)name.start, value};
    return true;
}

static bool read_flag(Options *options, int flag, char *value, Error *error) {
    switch (flag) {
    case 'F':
        return record_format_of_name(value, &options->format, error);
    case 'o':
        options->output = strcmp(value, "-") != 0 ? value : NULL;
        return *value || error_set(error, "the name is empty");
    case 'A':
        return add_tag(options, value, error);
    case 'G':
        return read_number(value, 1, INT64_MAX, &options->game, error);
    case 'U':
        return read_number(value, 0, INT64_MAX, &options->turn, error);
    case 'E':
        options->engine = value;
        return true;
    case 'N':
        return read_number(value, 1, INT64_MAX, &options->nodes, error);
    case 'D':
        return read_number(value, 1, INT_MAX, &options->depth, error);
    case 'M':
        return read_number(value, 1, INT_MAX, &options->milliseconds, error);
    case 'T':
        return read_number(value, 0, INT_MAX, &options->timeout_seconds, error);
    case 'R':
        return rule_text_read_preset(span_of(value), &options->rules, error);
    case 'H':
        return rule_text_read_house_rules(span_of(value), &options->rules, error);
    default:
        options->quiet = true;
        return true;
    }
}

static bool read_operands(Options *options, int count, char **operands, Error *error) {
    if (!count)
        return error_set(error, "name a command: convert, check, annotate, svg or html");
    if (!strcmp(operands[0], "help"))
        return true;
    for (Task task = TASK_CONVERT; task <= TASK_HTML; task++)
        if (!strcmp(operands[0], COMMANDS[task].name))
            options->task = task;
    if (options->task == TASK_HELP)
        return error_set(error, "no such command: %s", quote(operands[0]).text);
    options->input = operands[1];
    return count == 2 ||
           error_set(error, "%s takes one FILE, or - for standard input", operands[0]);
}

/* Without --to, the output's extension chooses the format. It may never promise another. */
static bool check_extension(Options *options, bool format_given, Error *error) {
    static const char *const extensions[] = {
        [TASK_ANNOTATE] = "pgn", [TASK_SVG] = "svg", [TASK_HTML] = "html"};
    const char *extension = record_typed_extension(options->output);
    if (options->task == TASK_CONVERT) {
        RecordFormat named = options->format;
        if (!record_format_of_path(options->output, &named, error))
            return false;
        options->format = format_given ? options->format : named;
        options->misnamed = named != options->format;
        return true;
    }
    const char *own = extensions[options->task];
    return !extension || span_is(span_of(extension), own) ||
           (options->task == TASK_HTML && span_is(span_of(extension), "htm")) ||
           error_set(error, "%s: %s writes .%s, not .%s", quote_path(options->output).text,
                     COMMANDS[options->task].name, own, extension);
}

static bool settle(Options *options, const bool given[CHAR_MAX], Error *error) {
    for (const struct option *flag = FLAGS; flag->name; flag++)
        if (given[flag->val] && !strchr(COMMANDS[options->task].flags, flag->val))
            return error_set(error, "%s does not take --%s", COMMANDS[options->task].name,
                             flag->name);
    if (options->output && !check_extension(options, given['F'], error))
        return false;
    if (!options->nodes && !options->depth && !options->milliseconds)
        options->nodes = DEFAULT_NODES;
    return true;
}

bool options_parse(Options *options, int count, char **arguments, Error *error) {
    bool given[CHAR_MAX] = {false};
    *options = (Options){.turn = LAST_TURN, .timeout_seconds = DEFAULT_TIMEOUT_SECONDS};
    for (int flag = 0; (flag = getopt_long(count, arguments, ":hqo:", FLAGS, NULL)) >= 0;) {
        if (flag == 'h' || flag == 'V') {
            options->task = flag == 'h' ? TASK_HELP : TASK_VERSION;
            return true;
        }
        if (!flags_accept(flag, arguments, error))
            return false;
        if (!read_flag(options, flag, optarg, error))
            return error_prefix(error, "--%s: ", flag_name(flag));
        given[flag] = true;
    }
    return read_operands(options, count - optind, arguments + optind, error) &&
           (options->task == TASK_HELP || settle(options, given, error));
}
