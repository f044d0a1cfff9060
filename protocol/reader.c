#include "protocol/reader.h"

#include "protocol/commands.h"

enum { MAX_QUEUED_BYTES = 16 * MEBIBYTE };

void reader_init(CommandReader *reader) {
    *reader = (CommandReader){.lines = line_reader_conversation(MAX_LINE_LENGTH)};
}

void reader_destroy(CommandReader *reader) {
    while (reader->first)
        reader_pop(reader);
    line_reader_destroy(&reader->lines);
}

static QueuedCommand *create_invalid(Span line) {
    QueuedCommand *queued = heap_zeroed(sizeof *queued + line.length, 1);
    memcpy(queued->line, line.start, line.length);
    queued->command = (Command){.line = {queued->line, line.length}};
    return queued;
}

static QueuedCommand *create_parsed(Span line) {
    QueuedCommand *queued = create_invalid(line);
    Error error;
    if (command_read(queued->command.line, &queued->command, &error))
        return queued;
    free(queued);
    return create_invalid(span_of(error.message));
}

static size_t size_of(const QueuedCommand *queued) {
    return sizeof *queued + queued->command.line.length;
}

static void push(CommandReader *reader, QueuedCommand *queued) {
    queued->number = ++reader->received;
    reader->queued_bytes += size_of(queued);
    *(reader->first ? &reader->last->next : &reader->first) = queued;
    reader->last = queued;
    if (command_is(&queued->command, "stop"))
        reader->last_stop = queued->number;
    if (command_is(&queued->command, "quit"))
        reader->last_quit = queued->number;
}

void reader_feed(CommandReader *reader, Span bytes, bool ended) {
    if (bytes.length)
        line_reader_feed(&reader->lines, bytes);
    if (ended)
        line_reader_end(&reader->lines);
    for (Span line; line_reader_next(&reader->lines, &line);) {
        if (reader->lines.overlong)
            push(reader, create_invalid(span_of("Line too long: the limit is 4 MiB")));
        else if (span_trim(line).length)
            push(reader, create_parsed(line));
    }
    reader->ended |= ended;
}

void reader_pop(CommandReader *reader) {
    QueuedCommand *first = reader->first;
    reader->first = first->next;
    reader->queued_bytes -= size_of(first);
    free(first);
}

bool reader_wants_input(const CommandReader *reader) {
    return !reader->ended && reader->queued_bytes < MAX_QUEUED_BYTES;
}
