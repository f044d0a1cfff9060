/* A file or a pipe of any length, read a line at a time and decoded as encoding_decode does. */
#pragma once

#include "src/base/encoding.h"
#include "src/platform/file.h"

#include <stdint.h>

enum { STREAM_LINE_LIMIT = 32 * MEBIBYTE };

/* `LineReader stream = {.descriptor = ...};` starts one. It does not close the descriptor. */
typedef struct {
    int descriptor;
    size_t number;    /* of the last line given, from 1 */
    int64_t offset;   /* of that line in the input, in bytes */
    bool terminated;  /* that line had an ending */
    bool failed;      /* then `error` has the cause, and no more lines come */
    bool undecodable; /* the cause is a line that is not text; the two above are about it */
    Error error;
    Text raw, line;
    size_t taken;    /* of the raw bytes */
    int64_t dropped; /* bytes that came before them */
    Encoding encoding;
    bool drained, after_return, repeat;
} LineReader;

/* One that reads a copy of these bytes. */
LineReader line_reader_of(Span bytes);

void line_reader_destroy(LineReader *stream);

/* The line has no ending, and lasts until the next call. False at the end, or on a failure. */
bool line_reader_next(LineReader *stream, Span *line);

/* Makes the next call give the last line again. */
void line_reader_repeat(LineReader *stream);

/* What every reader skips: a blank line, a code fence, or one that starts with %, # or //. */
bool line_is_remark(Span line);
