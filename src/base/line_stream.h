/* A file or a pipe of any length, read a line at a time and decoded as encoding_decode does. */
#pragma once

#include "src/base/encoding.h"
#include "src/base/file.h"

enum { STREAM_LINE_LIMIT = 32 * MEBIBYTE };

/* `LineStream stream = {.descriptor = ...};` starts one. It does not close the descriptor. */
typedef struct {
    int descriptor;
    size_t number;   /* of the last line given, from 1 */
    bool terminated; /* that line had an ending */
    bool failed;     /* then `error` has the cause, and no more lines come */
    Error error;
    Text raw, line;
    size_t taken; /* of the raw bytes */
    Encoding encoding;
    bool drained, after_return, repeat;
} LineStream;

void line_stream_destroy(LineStream *stream);

/* The line has no ending, and lasts until the next call. False at the end, or on a failure. */
bool line_stream_next(LineStream *stream, Span *line);

/* Makes the next call give the last line again. */
void line_stream_repeat(LineStream *stream);
