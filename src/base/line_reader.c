#include "src/base/line_reader.h"

#include "src/base/pattern.h"
#include "src/base/utf8.h"

LineReader line_reader_of(Span bytes) {
    LineReader reader = {.drained = true};
    line_reader_feed(&reader, bytes);
    return reader;
}

LineReader line_reader_conversation(size_t limit) {
    return (LineReader){.conversation_limit = limit};
}

void line_reader_destroy(LineReader *reader) {
    text_destroy(&reader->raw);
    text_destroy(&reader->line);
    if (reader->close)
        reader->close(reader->descriptor);
    reader->close = NULL;
}

static bool fail(LineReader *reader, const char *reason) {
    reader->failed = true;
    return error_set(&reader->error, "line %zu: %s", reader->number + 1, reason);
}

void line_reader_feed(LineReader *reader, Span bytes) {
    Text *raw = &reader->raw;
    if (reader->taken) {
        raw->length -= reader->taken;
        memmove(raw->bytes, raw->bytes + reader->taken, raw->length + 1);
        reader->dropped += (int64_t)reader->taken;
        reader->taken = 0;
    }
    text_append_span(raw, bytes);
}

void line_reader_end(LineReader *reader) {
    reader->drained = true;
}

static Span waiting(const LineReader *reader) {
    return span_after(text_span(&reader->raw), reader->taken);
}

/* Takes a line of that many bytes, and its ending. */
static Span take(LineReader *reader, size_t length, size_t ending_length) {
    Span bytes = {waiting(reader).start, length};
    reader->offset = reader->dropped + (int64_t)reader->taken;
    reader->taken += length + ending_length;
    reader->scanned = 0;
    reader->terminated = ending_length;
    text_clear(&reader->line);
    return bytes;
}

static bool next_of_conversation(LineReader *reader) {
    enum { UNCOUNTED = sizeof UTF8_BYTE_ORDER_MARK "\r" - 1 };
    for (Span rest; (rest = waiting(reader)).length;) {
        const char *end = memchr(rest.start + reader->scanned, '\n', rest.length - reader->scanned);
        reader->scanned = end ? (size_t)(end - rest.start) : rest.length;
        if (!end && !reader->drained && reader->scanned <= reader->conversation_limit + UNCOUNTED)
            break;
        bool reported = reader->skipping;
        reader->skipping = !end;
        Span line = utf8_skip_mark(take(reader, reader->scanned, end != NULL));
        if (reported)
            continue;
        line.length -= line.length && line.start[line.length - 1] == '\r';
        reader->overlong = line.length > reader->conversation_limit;
        if (!reader->overlong)
            text_append_span(&reader->line, line);
        return true;
    }
    return false;
}

/* Reads until that many bytes are waiting. False if they never come. */
static bool fetch(LineReader *reader, size_t count) {
    while (reader->raw.length - reader->taken < count) {
        if (reader->drained || reader->failed)
            return false;
        if (count > STREAM_LINE_LIMIT)
            return fail(reader, "it is longer than 32 MiB");
        char chunk[65536];
        ptrdiff_t size = reader->read(reader->descriptor, chunk, sizeof chunk);
        if (size < 0) {
            reader->failed = true;
            return error_set_system(&reader->error, "cannot be read", (int)-size);
        }
        reader->drained = size == 0;
        line_reader_feed(reader, (Span){chunk, (size_t)size});
    }
    return true;
}

Span line_reader_peek(LineReader *reader, size_t count) {
    fetch(reader, count);
    return waiting(reader);
}

void line_reader_drop(LineReader *reader, size_t count) {
    reader->taken += count;
}

static char ending_at(const LineReader *reader, size_t offset) {
    return encoding_line_ending(reader->encoding, reader->raw.bytes + reader->taken + offset);
}

static bool next_of_file(LineReader *reader) {
    if (!reader->encoding.width) {
        fetch(reader, WIDEST_CODE_UNIT);
        reader->encoding = encoding_guess(text_span(&reader->raw));
    }
    size_t width = reader->encoding.width;
    if (reader->after_return && fetch(reader, width) && ending_at(reader, 0) == '\n')
        reader->taken += width;
    size_t length = 0;
    char ending = 0;
    while (fetch(reader, length + width) && !(ending = ending_at(reader, length)))
        length += width > 1 ? width : 1 + strcspn(waiting(reader).start + length + 1, "\r\n");
    if (!ending)
        length = waiting(reader).length;
    if (reader->failed || (!ending && !length))
        return false;
    reader->after_return = ending == '\r';
    Span bytes = take(reader, length, ending ? width : 0);
    if (encoding_decode_as(bytes, &reader->encoding, &reader->line, &reader->error))
        return true;
    reader->undecodable = true;
    return fail(reader, reader->error.message);
}

bool line_reader_next(LineReader *reader, Span *line) {
    if (!reader->repeat &&
        !(reader->conversation_limit ? next_of_conversation(reader) : next_of_file(reader)))
        return false;
    reader->repeat = false;
    reader->number++;
    *line = text_span(&reader->line);
    return true;
}

void line_reader_repeat(LineReader *reader) {
    reader->repeat = true;
    reader->number--;
}

bool line_is_remark(Span line) {
    static Pattern remark = {.source = "^\\s*+(?:$|[%#]|//|```)"};
    return pattern_match(&remark, line, NULL);
}

bool line_reader_skips(LineReader *reader, Span line) {
    bool skipped = line_is_remark(line);
    reader->remarked |= skipped && span_trim(line).length;
    return skipped;
}
