/* Cuts a stream of bytes into lines, holding no more than one line of the allowed length. */
#pragma once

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
