#include "tools/record/input/source.h"

#include "src/base/pattern.h"
#include "src/record/open.h"
#include "src/record/tags.h"
#include "tools/record/input/readers.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

enum { MAX_TITLE_LINES = 1000 };

/* Mistyped actions count too: skipping them as a title would lose a turn. */
#define ACTION "(?:\\d++[a-z]\\d|x\\d++[a-z]\\b|[a-z]\\d++[a-z]\\d|\\d++[a-z](?:$|[-,])|pass\\b)"
#define ROW "[_mpfackirwx()[\\]{}]"

static bool recognize(Span line, SourceKind *kind) {
    static struct {
        Pattern form;
        SourceKind kind;
    } signs[] = {
        {{.source = "^\\s*+\\{\\s*+\"(?!.*\"kfen_version\")(?:version\"|.*\"opening\")"},
         SOURCE_RESULTS},
        {{.source = "^\\s*+\\{\\s*+(?:\"|$)"}, SOURCE_DOCUMENT},
        {{.source = "(?i)^\\s*+(?:[{;]|\\[\\s*+\\w++\\s*+\"|\\d++\\s?\\.++\\s*+" ACTION ")"},
         SOURCE_PGN},
        {{.source = "(?i)^\\s*+" ACTION "[^#]*?(?:[{(;$!?*]|\\b(?:1-0|0-1|1/2-1/2)\\b)"},
         SOURCE_PGN},
        {{.source = "(?i)^\\s*+(?:(?:position|history)\\s++)?(?:startpos\\b|(?:moves\\s++)?" ACTION
                    "|(?:k?fen\\s++)?(?:[^\\s/]++/){19})"},
         SOURCE_LISTS},
        {{.source = "(?i)^\\s*+(?:k?fen\\s++)?" ROW "{20}"}, SOURCE_DOCUMENT}};
    for (size_t index = 0; index < sizeof signs / sizeof *signs; index++) {
        *kind = signs[index].kind;
        if (pattern_match(&signs[index].form, line, NULL))
            return true;
    }
    return false;
}

/* Leaves the stream at the first line of data. */
static bool find_format(GameSource *source, Error *error) {
    static Pattern play = {.source = "(?i)\\b(?:\\d\\d?[a-t]){2}\\b|_{5}[^/]*+/"};
    size_t titles = 0;
    size_t doubtful = 0; /* a line that may be a damaged part of the game */
    Quote first = {{0}};
    for (Span line; titles <= MAX_TITLE_LINES && line_reader_next(&source->stream, &line);) {
        if (line_is_remark(line))
            continue;
        if (!recognize(line, &source->kind)) {
            if (!titles++)
                first = quote_span(line);
            if (!doubtful && pattern_match(&play, line, NULL))
                doubtful = source->stream.number;
            continue;
        }
        if (doubtful && !strchr("[{", span_trim(line).start[0]))
            return error_set(error,
                             "%s: line %zu has moves or a board among other words; start it with # "
                             "if it is a title",
                             source->name.text, doubtful);
        if (titles)
            console_notice(source->console, "%s: skipped %zu line%s above the data: %s",
                           source->name.text, titles, plural(titles), first.text);
        line_reader_repeat(&source->stream);
        return true;
    }
    return source_is_sound(source, error) &&
           error_set(error, "%s: %s", source->name.text,
                     titles ? "not PGN, KFEN, a results file or a list of actions"
                            : "there is no game in it");
}

bool source_open(GameSource *source, const char *path, RuleChoice rules, Console *console,
                 Error *error) {
    bool piped = !strcmp(path, "-");
    *source = (GameSource){.name = quote_path(piped ? "standard input" : path),
                           .rules = rules,
                           .console = console,
                           .stream.descriptor = STDIN_FILENO};
    if (load_is_kfen_string(path) || (span_is(span_of(path), "startpos") && access(path, F_OK))) {
        source->name = quote("the position");
        source->argument = path;
        return true;
    }
    if (!piped)
        source->stream.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (source->stream.descriptor < 0)
        return error_set_system(error, path, errno);
    if (!find_format(source, error))
        return false;
    if (source->kind == SOURCE_PGN)
        pgn_reader_init(&source->pgn, &source->stream, rules);
    return true;
}

void source_close(GameSource *source) {
    pgn_reader_destroy(&source->pgn);
    line_reader_destroy(&source->stream);
    if (source->stream.descriptor > STDIN_FILENO)
        close(source->stream.descriptor);
}

static ReadStatus read_game(GameSource *source, GameRecord *tree, Error *error) {
    if (source->kind == SOURCE_LISTS)
        return action_list_read(source, tree, error);
    if (source->kind == SOURCE_RESULTS)
        return results_read(source, tree, error);
    if (source->kind == SOURCE_PGN) {
        ReadStatus status = pgn_read(&source->pgn, tree, error);
        source->fault_line = source->pgn.fault_line;
        return status;
    }
    if (source->game_number)
        return READ_END;
    bool read = source->argument
                    ? action_list_read_one(span_of(source->argument), source->rules, tree, error)
                    : single_game_read(source, tree, error);
    return read ? READ_GAME : READ_BAD_GAME;
}

static void name_place(const GameSource *source, const GameRecord *tree, Error *error) {
    const char *north = record_known_tag(tree, "White");
    const char *south = record_known_tag(tree, "Black");
    Text place = {0};
    text_printf(&place, "%s: ", source->name.text);
    if (source->fault_line)
        text_printf(&place, "line %zu: ", source->fault_line);
    text_printf(&place, "game %" PRId64, source->game_number);
    if (north || south)
        text_printf(&place, " (%s vs %s)", quote(north ? north : "?").text,
                    quote(south ? south : "?").text);
    error_prefix(error, "%s: ", text_string(&place));
    text_destroy(&place);
}

ReadStatus source_read(GameSource *source, GameRecord *tree, Error *error) {
    ReadStatus status = read_game(source, tree, error);
    if (status == READ_END || source->stream.failed)
        return READ_END;
    source->game_number++;
    if (status == READ_BAD_GAME)
        name_place(source, tree, error);
    return status;
}

bool source_is_sound(const GameSource *source, Error *error) {
    return !source->stream.failed ||
           error_set(error, "%s: %s", source->name.text, source->stream.error.message);
}
