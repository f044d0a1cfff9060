#include "src/record/open.h"

#include "src/base/line_reader.h"
#include "src/base/pattern.h"
#include "src/notation/kfen.h"

#include <unistd.h>

/* Enough of a row to tell it from a title or a file's name, even if it has a fault further on. */
#define ROW_START "(?:[_mpfAaICKWRXickwrx()[\\]{}]{20}|[^\\s/]{0,20}?_{5})"

static bool load_string(Span kfen, LoadOptions options, LoadedGame *loaded, Error *error) {
    *loaded = (LoadedGame){.rules = options.rules};
    loaded->game = kfen_read(kfen, rules_of_choice(options.rules), error);
    if (loaded->game)
        game_set_turn_limit(loaded->game, options.turn_limit);
    return loaded->game != NULL;
}

/* Drops the lines above the data, and the word with which the engine's `kfen` reply starts. */
static Span skip_preamble(Span text) {
    static Pattern data = {.source =
                               "^\\s*+(?:(?i:k?fen)\\s++)?+([[{]\\s*+(?:[\"{}]|$)|" ROW_START ")"};
    Span rest = text;
    Span line;
    Match match;
    while (span_next_field(&rest, '\n', &line))
        if (!line_is_remark(line) && pattern_match(&data, line, &match))
            return span_after(text, (size_t)(match.groups[1].start - text.start));
    return span_after(text, text.length);
}

/* Empties the lines that are not data, so that the JSON reader's line numbers stay right. */
static Text without_remarks(Span text) {
    Text data = {0};
    Span rest = skip_preamble(text);
    for (const char *skipped = text.start; skipped < rest.start; skipped++)
        if (*skipped == '\n')
            text_append_char(&data, '\n');
    Span line;
    while (span_next_field(&rest, '\n', &line)) {
        if (!line_is_remark(line))
            text_append_span(&data, line);
        if (rest.start)
            text_append_char(&data, '\n');
    }
    return data;
}

bool load_game_from_text(Span text, LoadOptions options, LoadedGame *loaded, Error *error) {
    static Pattern json = {.source = "^\\s*+(?:\\{|\\[\\s*+[\"{])"};
    *loaded = (LoadedGame){0};
    Text data = without_remarks(text);
    bool done = false;
    if (data.failed)
        error_set(error, "out of memory");
    else if (!span_trim(text).length)
        error_set(error, "the file is empty");
    else if (!span_trim(text_span(&data)).length)
        error_set(error, "neither a KFEN document nor a KFEN string");
    else if (pattern_match(&json, text_span(&data), NULL))
        done = document_read(text_span(&data), options, loaded, error);
    else
        done = load_string(text_span(&data), options, loaded, error);
    text_destroy(&data);
    return done;
}

bool load_is_kfen_string(const char *source) {
    static Pattern board = {.source = "^\\s*+(?:" ROW_START "[^/.]*+(?:/|$)|(?:[^/]++/){19})"};
    return pattern_match(&board, span_of(source), NULL) && access(source, F_OK) != 0;
}

bool load_game(const char *source, LoadOptions options, LoadedGame *loaded, Error *error) {
    if (load_is_kfen_string(source))
        return load_string(span_of(source), options, loaded, error);
    *loaded = (LoadedGame){0};
    if (!*source)
        return error_set(error, "expected a file or a KFEN string");
    Text text = {0};
    bool done = file_read_text(source, DOCUMENT_SIZE_LIMIT, &text, error) &&
                (load_game_from_text(text_span(&text), options, loaded, error) ||
                 error_prefix(error, "%s: ", quote_path(source).text));
    text_destroy(&text);
    return done;
}
