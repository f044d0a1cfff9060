/* The library's game records, and their readers. */

#include "src/base/pattern.h"
#include "src/base/utf8.h"
#include "src/library/guard.h"
#include "src/library/objects.h"
#include "src/record/io/reader.h"
#include "src/record/io/writer.h"
#include "src/record/picture/svg.h"

#include <assert.h>

static_assert((int)MARENGO_READ_FAILED == (int)READ_FAILED, "the statuses are the reader's");

struct MarengoReader {
    RecordReader *reader;
    GameRecord record; /* the one being read */
    bool reading;      /* so it stays after a lack of memory, and the reader goes no further */
};

/* Of the file at the path, or without one of the bytes. */
static MarengoReader *open_reader(const char *path, Span bytes, const char *rules,
                                  const char *house_rules, MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    ReadOptions options = {0};
    if (!library_require(path || bytes.start, error) ||
        !library_read_rules(rules, house_rules, &options.rules, error))
        return NULL;
    Error reason;
    RecordReader *reader = path ? record_reader_open(path, options, &reason)
                                : record_reader_of_text(bytes, NULL, options, &reason);
    if (!reader) {
        library_fail(error, reason.message);
        return NULL;
    }
    MarengoReader *wrapped = heap_zeroed(1, sizeof *wrapped);
    wrapped->reader = reader;
    return wrapped;
}

MarengoReader *marengo_reader_open(const char *path, const char *rules, const char *house_rules,
                                   MarengoError *error) {
    return open_reader(path, (Span){0}, rules, house_rules, error);
}

MarengoReader *marengo_reader_of_bytes(const void *bytes, size_t length, const char *rules,
                                       const char *house_rules, MarengoError *error) {
    return open_reader(NULL, (Span){bytes, length}, rules, house_rules, error);
}

void marengo_reader_free(MarengoReader *reader) {
    if (!reader)
        return;
    record_reader_close(reader->reader);
    record_destroy(&reader->record);
    free(reader);
}

MarengoReadStatus marengo_reader_next(MarengoReader *reader, MarengoRecord **record,
                                      MarengoError *error) {
    LIBRARY_GUARD(error, MARENGO_READ_FAILED);
    if (record)
        *record = NULL;
    if (!library_require(reader && record, error))
        return MARENGO_READ_FAILED;
    if (reader->reading)
        heap_exhausted();
    reader->reading = true;
    Error reason;
    ReadStatus status = record_reader_next(reader->reader, &reader->record, &reason);
    if (status == READ_GAME) {
        *record = heap_zeroed(1, sizeof **record);
        (*record)->record = reader->record;
        reader->record = (GameRecord){0};
    }
    record_destroy(&reader->record);
    reader->reading = false;
    if (status == READ_BAD_GAME || status == READ_FAILED)
        library_fail(error, reason.message);
    return (MarengoReadStatus)status;
}

MarengoRecord *marengo_record_new(const MarengoGame *game, MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    if (!library_require(game, error))
        return NULL;
    MarengoRecord *record = heap_zeroed(1, sizeof *record);
    /* record_of_game keeps the turn limit of the record that a game came from. */
    GameRecord source = {.turn_limit = game_turn_limit(game->game)};
    Error reason;
    if (record_of_game(&record->record, game->game, game->rules, &source, &reason))
        return record;
    library_fail(error, reason.message);
    marengo_record_free(record);
    return NULL;
}

void marengo_record_free(MarengoRecord *record) {
    if (record)
        record_destroy(&record->record);
    free(record);
}

MarengoGame *marengo_record_game(const MarengoRecord *record) {
    LIBRARY_GUARD(NULL, NULL);
    if (!record)
        return NULL;
    /* It shares all else with the record, and gives up only its game. */
    GameRecord view = record->record;
    view.game = game_copy(view.game);
    return library_wrap_game(record_take_game(&view, view.turn_limit), view.rules);
}

const char *marengo_record_tag_name(const MarengoRecord *record, size_t index) {
    return record && index < record->record.tags.count ? record->record.tags.items[index].name
                                                       : NULL;
}

const char *marengo_record_tag(const MarengoRecord *record, const char *name) {
    return record && name ? tags_get(&record->record.tags, name) : NULL;
}

static bool set_tag(GameRecord *record, const char *name, const char *value, Error *error) {
    static Pattern tag_name = {.source = "^[A-Za-z]\\w{0,254}$"};
    if (!pattern_match(&tag_name, span_of(name), NULL))
        return error_set(error, "a tag's name is a word of ASCII letters and digits, not %s",
                         quote(name).text);
    if (tag_is_binding(span_of(name)))
        return error_set(error, "the tag %s decides how the game replays", name);
    if (!utf8_is_valid(span_of(value)))
        return error_set(error, "the value of %s is not UTF-8", name);
    if (span_is(span_of(name), "Result")) {
        GameResult result = RESULT_UNFINISHED;
        return game_result_read(span_of(value), &result)
                   ? record_set_result(record, result, error)
                   : error_set(error, "a result is 1-0, 0-1, 1/2-1/2 or *, not %s",
                               quote(value).text);
    }
    if (record->tags.count >= MAX_RECORD_TAGS && !tags_get(&record->tags, name))
        return error_set(error, "a record has at most %d tags", MAX_RECORD_TAGS);
    tags_set(&record->tags, name, value);
    return true;
}

bool marengo_record_set_tag(MarengoRecord *record, const char *name, const char *value,
                            MarengoError *error) {
    LIBRARY_GUARD(error, false);
    Error reason;
    return library_require(record && name && value, error) &&
           (set_tag(&record->record, name, value, &reason) || library_fail(error, reason.message));
}

char *marengo_record_text(const MarengoRecord *record, const char *format, MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    if (!library_require(record && format, error))
        return NULL;
    RecordFormat known = RECORD_PGN;
    SCOPED(Text) text = {0};
    Error reason;
    if (record_format_of_name(format, &known, &reason) &&
        record_write(&text, &record->record, known, &reason))
        return span_copy(text_span(&text));
    library_fail(error, reason.message);
    return NULL;
}

static bool read_mark(MarengoMark given, SvgMark *mark, Error *error) {
    static Pattern color = {.source = "^(?:#[[:xdigit:]]{3,8}|[A-Za-z]{3,30})$"};
    if (!library_is_square(given.from) || !library_is_square(given.to))
        return error_set(error, "a mark is off the board");
    *mark = (SvgMark){(Square)given.from, (Square)given.to, given.color ? given.color : "#15781b"};
    return pattern_match(&color, span_of(mark->color), NULL) ||
           error_set(error, "a colour is a name or #rrggbb, not %s", quote(mark->color).text);
}

char *marengo_svg_marked(const MarengoGame *game, const MarengoMark *marks, size_t count,
                         MarengoError *error) {
    LIBRARY_GUARD(error, NULL);
    MarengoRecord *record =
        library_require(marks || !count, error) ? marengo_record_new(game, error) : NULL;
    if (!record)
        return NULL;
    Text text = {0};
    Error reason;
    SvgMark *known = heap_zeroed(count, sizeof *known);
    bool sound = true;
    for (size_t index = 0; sound && index < count; index++)
        sound =
            read_mark(marks[index], &known[index], &reason) || library_fail(error, reason.message);
    if (sound)
        svg_write(&text, &record->record, (SvgMarks){known, count});
    free(known);
    marengo_record_free(record);
    return text.bytes;
}

char *marengo_svg(const MarengoGame *game) {
    return marengo_svg_marked(game, NULL, 0, NULL);
}
