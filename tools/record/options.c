#include "tools/record/options.h"

#include "src/base/pattern.h"
#include "src/notation/rule_text.h"
#include "tools/common/console.h"

#include <limits.h>

enum { DEFAULT_NODES = 20000, DEFAULT_TIMEOUT_SECONDS = 60 };

static bool read_format(const char *name, void *format, Error *error) {
    return record_format_of_name(name, format, error);
}

static bool add_tag(const char *assignment, void *target, Error *error) {
    static Pattern form = {.source = "(?s)^(\\w++)=(.*)"};
    Tags *tags = target;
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

/* Without --to, the output's extension chooses the format. It may never promise another kind. */
static bool check_extension(Options *options, const Invocation *invocation, Error *error) {
    static const char *const extensions[] = {
        [TASK_ANNOTATE] = "pgn", [TASK_SVG] = "svg", [TASK_HTML] = "html htm"};
    const char *own = extensions[options->task];
    const char *extension = record_typed_extension(options->output);
    if (own)
        return !extension || span_find(span_of(extension), own) >= 0 ||
               error_set(error, "%s: %s writes .%.4s, not .%s", quote_path(options->output).text,
                         invocation->command_name, own, extension);
    RecordFormat named = options->format;
    if (!record_format_of_path(options->output, &named, error))
        return false;
    if (!flags_given(invocation, "to"))
        options->format = named;
    options->misnamed = named != options->format;
    return true;
}

static bool finish(void *context, const Invocation *invocation, Error *error) {
    Options *options = context;
    options->task = (Task)invocation->command;
    options->input = invocation->operands[0];
    if (!options->input || invocation->operands[1])
        return error_set(error, "%s takes one FILE, or - for standard input",
                         invocation->command_name);
    GoLimits *limits = &options->limits;
    if (!limits->nodes && !limits->depth && !limits->movetime)
        limits->nodes = DEFAULT_NODES;
    if (options->output && !strcmp(options->output, "-"))
        options->output = NULL;
    return !options->output || check_extension(options, invocation, error);
}

#define SETS(member) FLAG_SETS(Options, member)
#define WRITING "convert annotate svg html"

static const Flag FLAGS[] = {
    {"to", "FORMAT", "convert: pgn, kfen, moves or position (by the output's extension, or pgn)",
     SETS(format), .read = read_format, .commands = "convert"},
    {"output", "FILE", "write to a file, which is replaced only if all goes well", SETS(output),
     .commands = WRITING, .letter = 'o'},
    {"overwrite", NULL, "replace that file even if something in it is lost", SETS(overwrite),
     .commands = WRITING},
    {"tag", "KEY=VALUE", "set a tag in each game; may be repeated", SETS(tags), .read = add_tag,
     .commands = WRITING},
    {"game", "N", "take only the Nth game of the file", SETS(game), 1, INT64_MAX},
    {"turn", "N", "convert, svg: stop after turn N, or before the first for 0", SETS(turn), 0,
     INT64_MAX, .commands = "convert svg"},
    {"engine", "COMMAND", "annotate: the engine (marengo, beside this or on PATH)", SETS(engine),
     .commands = "annotate"},
    {"nodes", "N", "annotate: nodes for each position (20000)", SETS(limits.nodes), 1, INT64_MAX,
     .commands = "annotate"},
    {"depth", "N", "annotate: a depth instead, or as well", SETS(limits.depth), 1, INT_MAX,
     .commands = "annotate"},
    {"movetime", "MS", "annotate: a time instead, or as well", SETS(limits.movetime), 1, INT_MAX,
     .commands = "annotate"},
    {"timeout", "SECONDS", "annotate: the longest wait for a reply; 0 for none (60)",
     SETS(timeout_seconds), 0, INT_MAX, .commands = "annotate"},
    {"rules", "NAME", "for games that name none: standard, pykrieg or debord", SETS(rules),
     .read = value_preset},
    {"house-rules", "LIST", "the same, such as networks=off", SETS(rules),
     .read = value_house_rules},
    {"quiet", NULL, "no notices and no progress", SETS(quiet), .letter = 'q'},
    {0}};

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
    FLAGS, "Exit status: 0 if all is well, 1 for a bad record, 2 for any other trouble.\n",
    "convert check annotate svg html", finish};

Options options_read(char **arguments) {
    Options options = {.turn = LAST_TURN, .timeout_seconds = DEFAULT_TIMEOUT_SECONDS};
    console_read_flags(&COMMAND_LINE, arguments, &options);
    return options;
}
