#include "protocol/input/stdin_reader.h"

#include "src/base/utf8.h"

/* The mark and a carriage return do not count toward a line's length. */
enum { MAX_HELD = MAX_LINE_LENGTH + sizeof(UTF8_BYTE_ORDER_MARK "\r") - 1 };

void stdin_reader_destroy(StdinReader *reader) {
    text_destroy(&reader->line);
}

static void hold(StdinReader *reader, Span bytes) {
    if (reader->delivered) {
        text_clear(&reader->line);
        reader->overflowed = reader->delivered = false;
    }
    reader->overflowed |= reader->line.length + bytes.length > MAX_HELD;
    if (!reader->overflowed)
        text_append_span(&reader->line, bytes);
}

static InputLine deliver(StdinReader *reader) {
    reader->delivered = true;
    Span text = utf8_skip_mark(text_span(&reader->line));
    if (text.length && text.start[text.length - 1] == '\r')
        text.length--;
    if (reader->overflowed || text.length > MAX_LINE_LENGTH)
        return (InputLine){span_of(""), "Line too long: the limit is 4 MiB"};
    if (reader->line.failed)
        return (InputLine){span_of(""), "Out of memory"};
    return (InputLine){text, NULL};
}

bool stdin_reader_take(StdinReader *reader, Span *chunk, InputLine *line) {
    const char *newline = memchr(chunk->start, '\n', chunk->length);
    size_t length = newline ? (size_t)(newline - chunk->start) : chunk->length;
    hold(reader, (Span){chunk->start, length});
    *chunk = span_after(*chunk, newline ? length + 1 : length);
    if (!newline)
        return false;
    *line = deliver(reader);
    return true;
}

InputLine stdin_reader_finish(StdinReader *reader) {
    hold(reader, span_of(""));
    return deliver(reader);
}
