/* Cuts a stream of bytes into lines, holding no more than one line of the allowed length. */
#pragma once

#include "src/base/file.h"

enum { MAX_LINE_LENGTH = 4 * MEBIBYTE };

/* `LineReader reader = {0};` is a new one. */
typedef struct {
    Text line;
    bool overflowed, delivered;
} LineReader;

typedef struct {
    Span text;           /* without line ending or byte-order mark; good until the next call */
    const char *trouble; /* NULL, or why the line was dropped */
} InputLine;

void line_reader_destroy(LineReader *reader);

/* Takes bytes off `chunk` up to the end of a line. False if the chunk ran out first. */
bool line_reader_take(LineReader *reader, Span *chunk, InputLine *line);

/* At the end of the input: what came after the last newline, which may be nothing. */
InputLine line_reader_finish(LineReader *reader);
