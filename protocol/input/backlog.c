#include "protocol/input/backlog.h"

#include "protocol/input/parser.h"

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
