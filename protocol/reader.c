#include "protocol/reader.h"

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

enum { BACKLOG_LIMIT = 16 * MEBIBYTE };

void backlog_destroy(Backlog *backlog) {
    while (backlog->first)
        backlog_drop_first(backlog);
}

static Pending *create_invalid(Span line) {
    Pending *pending = malloc(sizeof *pending + line.length);
    if (!pending)
        return NULL;
    memcpy(pending->line, line.start, line.length);
    pending->next = NULL;
    pending->command = (Command){.kind = COMMAND_INVALID, .line = {pending->line, line.length}};
    return pending;
}

static Pending *create_parsed(Span line) {
    Pending *pending = create_invalid(line);
    Error error;
    if (!pending || parser_read(pending->command.line, &pending->command, &error))
        return pending;
    free(pending);
    return create_invalid(span_of(error.message));
}

static size_t size_of(const Pending *pending) {
    return sizeof *pending + pending->command.line.length;
}

bool backlog_add(Backlog *backlog, InputLine line) {
    Pending *pending =
        line.trouble ? create_invalid(span_of(line.trouble)) : create_parsed(line.text);
    if (!pending)
        return false;
    pending->number = ++backlog->received;
    backlog->bytes += size_of(pending);
    if (backlog->first)
        backlog->last->next = pending;
    else
        backlog->first = pending;
    backlog->last = pending;
    return true;
}

void backlog_drop_first(Backlog *backlog) {
    Pending *first = backlog->first;
    backlog->first = first->next;
    if (!backlog->first)
        backlog->last = NULL;
    backlog->bytes -= size_of(first);
    free(first);
}

bool backlog_is_full(const Backlog *backlog) {
    return backlog->bytes >= BACKLOG_LIMIT;
}
