#include "tools/record/options.h"

#include "src/base/bits.h"
#include "src/base/flags.h"
#include "src/base/number.h"
#include "src/base/pattern.h"
#include "src/notation/rule_text.h"

#include <inttypes.h>
#include <limits.h>

enum { DEFAULT_NODES = 20000, DEFAULT_TIMEOUT_SECONDS = 60 };

enum {
    FLAG_TO,
    FLAG_OUTPUT,
    FLAG_OVERWRITE,
    FLAG_TAG,
    FLAG_GAME,
    FLAG_TURN,
    FLAG_ENGINE,
    FLAG_NODES,
    FLAG_DEPTH,
    FLAG_MOVETIME,
    FLAG_TIMEOUT,
    FLAG_RULES,
    FLAG_HOUSE_RULES,
    FLAG_QUIET,
    FLAG_COUNT
};

static const Flag FLAGS[FLAG_COUNT] = {
    [FLAG_TO] = {"to", "FORMAT",
                 .help =
                     "convert: pgn, kfen, moves or position (by the output's extension, or pgn)"},
    [FLAG_OUTPUT] = {"output", "FILE",
                     .help = "write to a file, which is replaced only if all goes well", 'o'},
    [FLAG_OVERWRITE] = {"overwrite", .help = "replace that file even if something in it is lost"},
    [FLAG_TAG] = {"tag", "KEY=VALUE", .help = "set a tag in each game; may be repeated"},
    [FLAG_GAME] = {"game", "N", .help = "take only the Nth game of the file"},
    [FLAG_TURN] = {"turn", "N",
                   .help = "convert, svg: stop after turn N, or before the first for 0"},
    [FLAG_ENGINE] = {"engine", "COMMAND",
                     .help = "annotate: the engine (marengo, beside this or on PATH)"},
    [FLAG_NODES] = {"nodes", "N", .help = "annotate: nodes for each position (20000)"},
    [FLAG_DEPTH] = {"depth", "N", .help = "annotate: a depth instead, or as well"},
    [FLAG_MOVETIME] = {"movetime", "MS", .help = "annotate: a time instead, or as well"},
    [FLAG_TIMEOUT] = {"timeout", "SECONDS",
                      .help = "annotate: the longest wait for a reply; 0 for none (60)"},
    [FLAG_RULES] = {"rules", "NAME",
                    .help = "for games that name none: standard, pykrieg or debord"},
    [FLAG_HOUSE_RULES] = {"house-rules", "LIST", .help = "the same, such as networks=off"},
    [FLAG_QUIET] = {"quiet", NULL, .help = "no notices and no progress", 'q'}};

static const CommandLine COMMAND_LINE = {
    "Usage: marengo-record COMMAND FILE [OPTION]...\n"
    "\n"
    "Converts, checks, annotates and draws games of A Game of War. FILE holds PGN, a\n"
    "KFEN document, a match's results, or lists of positions or actions. It may also\n"
    "be - for standard input, a KFEN string, or startpos.\n"
    "\n"
    "Commands:\n"
    "  convert   write the games in another format\n"
    "  check     replay every game and variation, and name the first illegal action\n"
    "  annotate  add the engine's scores, mark mistakes and say what they lose\n"
    "  svg       draw a position with its lines of communication\n"
    "  html      write one page that steps through the games\n",
    FLAGS, FLAG_COUNT,
    "Exit status: 0 if all is well, 1 for a bad record, 2 for any other trouble.\n"};

enum {
    READING = 1 << FLAG_GAME | 1 << FLAG_RULES | 1 << FLAG_HOUSE_RULES | 1 << FLAG_QUIET,
    WRITING = READING | 1 << FLAG_OUTPUT | 1 << FLAG_OVERWRITE | 1 << FLAG_TAG,
    SEARCHING = 1 << FLAG_ENGINE | 1 << FLAG_NODES | 1 << FLAG_DEPTH | 1 << FLAG_MOVETIME |
                1 << FLAG_TIMEOUT
};

static const struct {
    const char *name;
    uint32_t flags;
    const char *extension; /* of what it writes, where that is fixed */
} COMMANDS[] = {[TASK_CONVERT] = {"convert", WRITING | 1 << FLAG_TO | 1 << FLAG_TURN, NULL},
                [TASK_CHECK] = {"check", READING, NULL},
                [TASK_ANNOTATE] = {"annotate", WRITING | SEARCHING, "pgn"},
                [TASK_SVG] = {"svg", WRITING | 1 << FLAG_TURN, "svg"},
                [TASK_HTML] = {"html", WRITING, "html"}};

void options_write_help(Text *text) {
    flags_write_help(text, &COMMAND_LINE);
}

static bool read_number(const char *text, int64_t low, int64_t high, int64_t *value, Error *error) {
    return number_parse(span_of(text), low, high, value) ||
           error_set(error, "expected a number from %" PRId64 " to %" PRId64 ", not '%s'", low,
                     high, quote(text).text);
}

static bool add_tag(Tags *tags, const char *assignment, Error *error) {
    static Pattern form = {.source = "(?s)^(\\w++)=(.*)"};
    Match match;
    if (!pattern_match(&form, span_of(assignment), &match))
        return error_set(error, "expected KEY=VALUE, with letters, digits and _ in the key");
    const char *usual = tag_usual_name(match.groups[1]);
    Span name = usual ? span_of(usual) : match.groups[1];
    if (tag_is_binding(name))
        return error_set(error,
                         "%s decides how a game is replayed, so it cannot be changed; "
                         "--rules and --house-rules serve a record that names no rules",
                         quote_span(name).text);
    if (span_is(name, "Result") && !game_result_read(match.groups[2], &(GameResult){0}))
        return error_set(error, "a Result is 1-0, 0-1, 1/2-1/2 or *");
    tags_insert(tags, tags->count, name, match.groups[2]);
    return true;
}

static bool read_flag(void *context, int flag, const char *value, Error *error) {
    Options *options = context;
    options->given |= bit(flag);
    switch (flag) {
    case FLAG_TO:
        return record_format_of_name(value, &options->format, error);
    case FLAG_OUTPUT:
        options->output = strcmp(value, "-") != 0 ? value : NULL;
        return *value || error_set(error, "the name is empty");
    case FLAG_OVERWRITE:
        options->overwrite = true;
        return true;
    case FLAG_TAG:
        return add_tag(&options->tags, value, error);
    case FLAG_GAME:
        return read_number(value, 1, INT64_MAX, &options->game, error);
    case FLAG_TURN:
        return read_number(value, 0, INT64_MAX, &options->turn, error);
    case FLAG_ENGINE:
        options->engine = value;
        return true;
    case FLAG_NODES:
        return read_number(value, 1, INT64_MAX, &options->limits.nodes, error);
    case FLAG_DEPTH:
        return read_number(value, 1, INT_MAX, &options->limits.depth, error);
    case FLAG_MOVETIME:
        return read_number(value, 1, INT_MAX, &options->limits.movetime, error);
    case FLAG_TIMEOUT:
        return read_number(value, 0, INT_MAX, &options->timeout_seconds, error);
    case FLAG_RULES:
        return rule_text_read_preset(span_of(value), &options->rules, error);
    case FLAG_HOUSE_RULES:
        return rule_text_read_house_rules(span_of(value), &options->rules, error);
    default:
        options->quiet = true;
        return true;
    }
}

static bool read_operands(Options *options, char **operands, Error *error) {
    if (!operands[0])
        return error_set(error, "name a command: convert, check, annotate, svg or html");
    if (!strcmp(operands[0], "help"))
        return true;
    for (Task task = TASK_CONVERT; task <= TASK_HTML; task++)
        if (!strcmp(operands[0], COMMANDS[task].name))
            options->task = task;
    if (options->task == TASK_HELP)
        return error_set(error, "no such command: %s", quote(operands[0]).text);
    options->input = operands[1];
    if (!operands[1] || operands[2])
        return error_set(error, "%s takes one FILE, or - for standard input", operands[0]);
    uint32_t stray = options->given & ~COMMANDS[options->task].flags;
    return !stray ||
           error_set(error, "%s does not take --%s", operands[0], FLAGS[bits_first(stray)].name);
}

/* Without --to, the output's extension chooses the format. It may never promise another kind. */
static bool check_extension(Options *options, Error *error) {
    const char *own = COMMANDS[options->task].extension;
    const char *extension = record_typed_extension(options->output);
    if (own)
        return !extension || span_is(span_of(extension), own) ||
               (options->task == TASK_HTML && span_is(span_of(extension), "htm")) ||
               error_set(error, "%s: %s writes .%s, not .%s", quote_path(options->output).text,
                         COMMANDS[options->task].name, own, extension);
    RecordFormat named = options->format;
    if (!record_format_of_path(options->output, &named, error))
        return false;
    if (!bits_have(options->given, FLAG_TO))
        options->format = named;
    options->misnamed = named != options->format;
    return true;
}

bool options_parse(Options *options, char **arguments, Error *error) {
    *options = (Options){.turn = LAST_TURN, .timeout_seconds = DEFAULT_TIMEOUT_SECONDS};
    char **operands = NULL;
    FlagsResult result =
        flags_parse(&COMMAND_LINE, arguments, read_flag, options, &operands, error);
    if (result != FLAGS_READ) {
        options->task = result == FLAGS_VERSION ? TASK_VERSION : TASK_HELP;
        return result != FLAGS_REFUSED;
    }
    GoLimits *limits = &options->limits;
    if (!limits->nodes && !limits->depth && !limits->movetime)
        limits->nodes = DEFAULT_NODES;
    return read_operands(options, operands, error) &&
           (!options->output || options->task == TASK_HELP || check_extension(options, error));
}
