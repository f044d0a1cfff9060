/* Reads the input ahead of the command that runs: a queue of parsed lines, oldest first. */
#pragma once

#include "protocol/parser.h"
#include "src/platform/file.h"

enum { MAX_LINE_LENGTH = 4 * MEBIBYTE };

/* `StdinReader reader = {0};` is a new one. */
typedef struct {
    Text line;
    bool overflowed, delivered;
} StdinReader;

typedef struct {
    Span text;           /* without line ending or byte-order mark; good until the next call */
    const char *trouble; /* NULL, or why the line was dropped */
} InputLine;

void stdin_reader_destroy(StdinReader *reader);

/* Takes bytes off `chunk` up to the end of a line. False if the chunk ran out first. */
bool stdin_reader_take(StdinReader *reader, Span *chunk, InputLine *line);

/* At the end of the input: what came after the last newline, which may be nothing. */
InputLine stdin_reader_finish(StdinReader *reader);

typedef struct Pending {
    struct Pending *next;
    uint64_t number; /* from 1, in the order of arrival */
    Command command;
    char line[];
} Pending;

/* `Backlog backlog = {0};` is an empty one. */
typedef struct {
    Pending *first, *last;
    uint64_t received;
    size_t bytes;
} Backlog;

void backlog_destroy(Backlog *backlog);

/* Parses a copy of a line that is not blank, and adds it as `last`. A line that is refused becomes
 * a COMMAND_INVALID. False when out of memory. */
bool backlog_add(Backlog *backlog, InputLine line);

void backlog_drop_first(Backlog *backlog);

/* Whether to stop reading for now, so that endless input cannot use up the memory. */
bool backlog_is_full(const Backlog *backlog);
