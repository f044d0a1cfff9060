#include "src/record/io/reader.h"

#include "src/base/pattern.h"
#include "src/notation/kfen.h"
#include "src/notation/rule_text.h"
#include "src/platform/file.h"
#include "src/platform/folder.h"
#include "src/record/document/document.h"
#include "src/record/pgn/pgn_lexer.h"
#include "src/record/results/results.h"
#include "src/record/training_record.h"

#include <inttypes.h>

enum { MAX_TITLE_LINES = 1000 };

/* Puts the file's name before the message. Returns false. */
static bool name_file(const RecordReader *reader, Error *error) {
    return *reader->name.text && error_prefix(error, "%s: ", reader->name.text);
}

static void notify(const RecordReader *reader, Error *notice) {
    name_file(reader, notice);
    if (reader->options.notice)
        reader->options.notice(reader->options.context, notice->message);
}

static bool recognize(Span line, InputFormat *format) {
    static Pattern results = {
        .source = "^\\s*+\\{\\s*+\"(?!.*\"kfen_version\")(?:version\"|.*\"opening\")"};
    static Pattern json = {.source = "^\\s*+(?:\\[\\s*+$|(?:\\[\\s*+)?\\{\\s*+(?:\"|$))"};
    *format = pattern_match(&results, line, NULL) ? INPUT_RESULTS
              : pattern_match(&json, line, NULL)  ? INPUT_DOCUMENT
                                                  : INPUT_PGN;
    return *format != INPUT_PGN || pgn_starts_game(line);
}

/* Leaves the stream at the first line of data. */
static bool find_format(RecordReader *reader, Error *error) {
    LineReader *stream = &reader->stream;
    if (training_record_ahead(stream)) {
        reader->format = INPUT_TRAINING;
        return true;
    }
    size_t titles = 0;
    Quote first = {{0}};
    for (Span line; titles <= MAX_TITLE_LINES && line_reader_next(stream, &line);) {
        Span name;
        Span value;
        if (line_reader_skips(stream, line))
            continue;
        if (recognize(line, &reader->format)) {
            line_reader_repeat(stream);
            error_set(error, "skipped %zu line%s above the data: %s", titles, plural(titles),
                      first.text);
            stream->remarked |= titles > 0;
            if (titles)
                notify(reader, error);
            return true;
        }
        if (pgn_seeming_data(line))
            return error_set(error,
                             "line %zu has %s among other words; start it with # if it is a "
                             "title: %s",
                             stream->number, pgn_seeming_data(line), quote_span(line).text);
        if (pgn_read_plain_tag(line, &name, &value))
            tags_set_span(&reader->headers, quote_span(name).text, value);
        else if (!titles++)
            first = quote_span(line);
    }
    return error_set(error, "%s",
                     stream->failed ? stream->error.message
                     : titles       ? "not PGN, KFEN, a results file or a list of actions"
                                    : "there is no game in it");
}

RecordReader *record_reader_of_lines(LineReader stream, const char *name, ReadOptions options,
                                     Error *error) {
    RecordReader *reader = heap_zeroed(1, sizeof *reader);
    reader->options = options;
    reader->name = quote_path(name ? name : "");
    reader->stream = stream;
    if (!find_format(reader, error)) {
        name_file(reader, error);
        record_reader_close(reader);
        return NULL;
    }
    reader->pgn = (PgnReader){.rules = options.rules,
                              .unchecked = options.unchecked,
                              .game_per_line = options.game_per_line,
                              .shared_tags = &reader->headers};
    if (reader->format == INPUT_PGN)
        pgn_reader_start(&reader->pgn, &reader->stream);
    return reader;
}

bool record_source_is_position(const char *source) {
    static Pattern position = {.source = "^\\s*+(?:(?i:startpos)(?:\\s|$)|(?=" KFEN_ROW_START
                                         ")[^/.]*+(?:/|$)|(?:[^/]++/){19})"};
    return pattern_match(&position, span_of(source), NULL) &&
           file_status(source).kind == FILE_MISSING;
}

RecordReader *record_reader_of_text(Span text, const char *name, ReadOptions options,
                                    Error *error) {
    return record_reader_of_lines(line_reader_of(text), name, options, error);
}

RecordReader *record_reader_open_file(const char *path, ReadOptions options, Error *error) {
    LineReader stream = {0};
    return file_open_lines(path, &stream, error)
               ? record_reader_of_lines(stream, path, options, error)
               : NULL;
}

RecordReader *record_reader_open(const char *source, ReadOptions options, Error *error) {
    if (record_source_is_position(source)) {
        RecordReader *reader =
            record_reader_of_text(span_of(source), "the position", options, error);
        if (reader)
            reader->is_argument = reader->single = true;
        return reader;
    }
    return strcmp(source, "-") ? record_reader_open_file(source, options, error)
                               : record_reader_of_lines(stream_lines(STREAM_INPUT),
                                                        "standard input", options, error);
}

void record_reader_close(RecordReader *reader) {
    if (!reader)
        return;
    line_reader_destroy(&reader->stream);
    pgn_reader_destroy(&reader->pgn);
    tags_destroy(&reader->headers);
    free(reader);
}

void record_reader_release(RecordReader **reader) {
    record_reader_close(*reader);
}

/* Remarks and the lines above the data become blank ones, so that messages count lines rightly. */
static bool read_json(LineReader *stream, Text *json, Error *error) {
    for (size_t skipped = 0; skipped < stream->number && skipped <= DOCUMENT_SIZE_LIMIT; skipped++)
        text_append_char(json, '\n');
    for (Span line; line_reader_next(stream, &line);) {
        if (json->length + line.length > DOCUMENT_SIZE_LIMIT)
            return error_set(error, "larger than %d MiB", DOCUMENT_SIZE_LIMIT / MEBIBYTE);
        if (!line_reader_skips(stream, line))
            text_append_span(json, line);
        if (stream->terminated)
            text_append_char(json, '\n');
    }
    return true;
}

static bool read_document(RecordReader *reader, GameRecord *record, Error *error) {
    SCOPED(Text) json = {0};
    const char *loss = NULL;
    reader->first_line = reader->stream.number + 1;
    bool sound =
        read_json(&reader->stream, &json, error) &&
        document_read_record(text_span(&json), reader->options.rules, record, &loss, error);
    if (sound && loss) {
        const TurnState *first = &record_first_position(record)->turn;
        error_set(error, "only the tail of the history is kept, from %s %" PRId64 ": %s",
                  first->move_count ? "within turn" : "turn", first->number, loss);
        notify(reader, error);
    }
    return sound;
}

/* A match that was killed, or is still running, may have left its last line unfinished. */
static bool read_result_line(RecordReader *reader, GameRecord *record, bool *end, Error *error) {
    Span line;
    do {
        *end = !line_reader_next(&reader->stream, &line);
    } while (!*end && line_is_remark(line));
    if (*end)
        return true;
    reader->first_line = reader->fault_line = reader->stream.number;
    if (reader->pgn.skims && reader->stream.terminated)
        return true;
    MatchInfo info;
    bool sound = results_read(line, reader->options.unchecked, record, &info, error);
    match_info_destroy(&info);
    *end = !sound && reader->game_number && !reader->stream.terminated &&
           results_line_is_torn(span_trim(line));
    if (*end) {
        error_set(error, "skipped line %zu, which is unfinished", reader->stream.number);
        notify(reader, error);
    }
    return sound;
}

static bool read_game(RecordReader *reader, GameRecord *record, bool *end, Error *error) {
    if (reader->format == INPUT_RESULTS)
        return read_result_line(reader, record, end, error);
    if (reader->format == INPUT_TRAINING)
        return training_record_read(&reader->stream, record, end, error);
    if (reader->format == INPUT_DOCUMENT) {
        *end = reader->game_number;
        return *end || read_document(reader, record, error);
    }
    bool sound = pgn_read_record(&reader->pgn, record, end, error);
    reader->first_line = reader->pgn.first_line;
    reader->fault_line = reader->pgn.fault_line;
    return sound;
}

static bool check_rules(ReadOptions options, RuleChoice saved, Error *error) {
    if (!options.fixed_rules || rules_of_choice(saved) == rules_of_choice(options.rules))
        return true;
    HouseRules house = rule_text_house_rules(saved);
    return error_set(error, "saved under other rules: set Rules to %s and HouseRules to %s",
                     rules_preset_name(saved.preset), *house.text ? house.text : "<empty>");
}

static void name_place(const RecordReader *reader, const GameRecord *record, Error *error) {
    const char *north = tags_known(&record->tags, "White");
    const char *south = tags_known(&record->tags, "Black");
    if (!reader->single && (north || south))
        error_prefix(error, "game %" PRId64 " (%s vs %s): ", reader->game_number,
                     quote(north ? north : "?").text, quote(south ? south : "?").text);
    else if (!reader->single)
        error_prefix(error, "game %" PRId64 ": ", reader->game_number);
    if (reader->fault_line && !reader->is_argument)
        error_prefix(error, "line %zu: ", reader->fault_line);
    name_file(reader, error);
}

ReadStatus record_reader_next(RecordReader *reader, GameRecord *record, Error *error) {
    record_destroy(record);
    bool end = false;
    bool sound = read_game(reader, record, &end, error);
    if (reader->stream.encoding.assumed_windows_1252 && !reader->told_encoding) {
        reader->told_encoding = true;
        notify(reader, &(Error){WINDOWS_1252_NOTICE});
    }
    if (reader->stream.failed || (end && !reader->game_number)) {
        error_set(error, "%s",
                  reader->stream.failed ? reader->stream.error.message : "there is no game in it");
        name_file(reader, error);
        return READ_FAILED;
    }
    if (end)
        return READ_END;
    reader->game_number++;
    if (sound && check_rules(reader->options, record->rules, error))
        return READ_GAME;
    name_place(reader, record, error);
    return READ_BAD_GAME;
}

bool record_reader_skip(RecordReader *reader) {
    SCOPED(GameRecord) record = {0};
    reader->pgn.skims = true;
    ReadStatus status = record_reader_next(reader, &record, &(Error){0});
    reader->pgn.skims = false;
    return status == READ_GAME || status == READ_BAD_GAME;
}

void record_reader_seek(RecordReader *reader, int64_t number) {
    while (reader->game_number + 1 < number && record_reader_skip(reader))
        continue;
}

const char *record_reader_dropped(const RecordReader *reader) {
    if (reader->format == INPUT_RESULTS)
        return "a match's results";
    if (reader->format == INPUT_TRAINING)
        return "training games";
    return reader->stream.remarked ? "remarks or titles" : NULL;
}

bool record_file_has_game(const char *path) {
    if (file_status(path).kind != FILE_REGULAR)
        return false;
    SCOPED(RecordReader) *reader =
        record_reader_open_file(path, (ReadOptions){.unchecked = true}, &(Error){0});
    SCOPED(GameRecord) record = {0};
    return reader && record_reader_next(reader, &record, &(Error){0}) == READ_GAME;
}

static bool read_only_game(Span text, const char *name, ReadOptions options, GameRecord *record,
                           Error *error) {
    SCOPED(RecordReader) *reader = record_reader_of_text(text, name, options, error);
    if (!reader)
        return false;
    reader->single = true;
    ReadStatus status = record_reader_next(reader, record, error);
    SCOPED(GameRecord) second = {0};
    if (status == READ_GAME)
        status = record_reader_next(reader, &second, error);
    if (status == READ_GAME) {
        error_set(error,
                  "it holds more than one game; marengo-record convert --game N takes one out");
        name_file(reader, error);
    }
    return status == READ_END;
}

bool record_parse(Span text, ReadOptions options, GameRecord *record, Error *error) {
    return read_only_game(text, NULL, options, record, error);
}

bool record_load(const char *source, ReadOptions options, GameRecord *record, Error *error) {
    static Pattern with_moves = {.source = "(?i)\\smoves\\s"};
    if (!*source)
        return error_set(error, "expected a file or a KFEN string");
    if (!record_source_is_position(source)) {
        SCOPED(Text) text = {0};
        return file_read_bytes(source, DOCUMENT_SIZE_LIMIT, &text, error) &&
               read_only_game(text_span(&text), source, options, record, error);
    }
    if (pattern_match(&with_moves, span_of(source), NULL))
        return record_parse(span_of(source), options, record, error);
    /* Other words after a bare string are a fault in it, not a comment. */
    tags_set(&record->tags, "FEN", source);
    return record_init_from_tags(record, options.rules, options.unchecked, error);
}
