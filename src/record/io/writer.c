#include "src/record/io/writer.h"

#include "src/base/pattern.h"
#include "src/book/deployment.h"
#include "src/notation/kfen.h"
#include "src/notation/notation.h"
#include "src/record/document/document.h"
#include "src/record/pgn/pgn_write.h"

#include <inttypes.h>

/* Each format's name, and then the extensions that ask for it. */
static const char *const NAMES[] = {[RECORD_PGN] = "pgn",
                                    [RECORD_DOCUMENT] = "kfen json",
                                    [RECORD_MOVES] = "moves",
                                    [RECORD_POSITION] = "position fen epd"};

static bool find_format(const char *name, RecordFormat *format) {
    for (RecordFormat known = RECORD_PGN; known <= RECORD_POSITION; known++) {
        if (span_find(span_of(name), NAMES[known]) >= 0) {
            *format = known;
            return true;
        }
    }
    return false;
}

bool record_format_of_name(const char *name, RecordFormat *format, Error *error) {
    return find_format(name, format) ||
           error_set(error, "the formats are pgn, kfen, moves and position, not '%s'",
                     quote(name).text);
}

const char *record_typed_extension(const char *path) {
    static Pattern known = {
        .source = "(?i)\\.(pgn|kfen|json|moves|position|fen|epd|jsonl|svgz?|x?html?|xml|png|jpe?g|"
                  "gif|webp|bmp|tiff?|avif|ico|pdf|e?ps|mp4|webm|csv|tsv|xlsx?|docx?|od[st]|rtf|"
                  "gz|bz2|xz|zst|zip|7z|tar)$"};
    Match match;
    return pattern_match(&known, span_of(path), &match) ? match.groups[1].start : NULL;
}

bool record_format_of_path(const char *path, RecordFormat *format, Error *error) {
    const char *extension = record_typed_extension(path);
    return !extension || find_format(extension, format) ||
           error_set(error, "%s: a game is not written as .%s; use .pgn, .kfen, .moves or .fen",
                     quote_path(path).text, extension);
}

static bool starts_at_startpos(const GameRecord *record) {
    const Position *first = record_first_position(record);
    SCOPED(Game) *start = deployment_start_game(record->rules);
    return first->turn.number == 1 && position_key(first) == position_key(game_position(start));
}

static void write_moves(Text *text, const GameRecord *record) {
    if (starts_at_startpos(record))
        text_append(text, "startpos");
    else
        kfen_write(text, record_first_position(record));
    notation_write_moves(text, game_steps(record->game), game_step_count(record->game));
}

bool record_write(Text *text, const GameRecord *record, RecordFormat format, Error *error) {
    bool holds_last = format == RECORD_DOCUMENT || format == RECORD_POSITION;
    if (holds_last && game_position(record->game)->turn.number > MAX_TURN_NUMBER)
        return error_set(error, "the game is past turn %" PRId64 ", the last that can be loaded",
                         MAX_TURN_NUMBER);
    if (format == RECORD_DOCUMENT)
        return document_write_record(text, record, error);
    if (format == RECORD_PGN) {
        pgn_write_record(text, record);
    } else {
        if (format == RECORD_MOVES)
            write_moves(text, record);
        else
            kfen_write(text, game_position(record->game));
        text_append_char(text, '\n');
    }
    return true;
}
