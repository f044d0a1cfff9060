/* Lines from a file, a pipe or memory, in flat memory. file_open_lines and stream_lines in
 * src/platform make a reader that fetches its own bytes. */
#pragma once

#include "src/base/encoding.h"

#include <stdint.h>

enum { STREAM_LINE_LIMIT = 32 * MEBIBYTE };

typedef struct {
    size_t number;    /* of the last line given, from 1 */
    int64_t offset;   /* of that line in the input, in bytes */
    bool remarked;    /* line_reader_skips has passed over words */
    bool terminated;  /* that line had an ending */
    bool overlong;    /* only in a conversation: that line passed the limit, and is given empty */
    bool failed;      /* then `error` has the cause, and no more lines come */
    bool undecodable; /* the cause is a line that is not text; `offset` and `terminated` are its */
    Error error;
    Encoding encoding;
    Text line;

    ptrdiff_t (*read)(int descriptor, char *bytes, size_t size);
    void (*close)(int descriptor);
    int descriptor;
    size_t conversation_limit; /* 0 for a file */
    Text raw;
    size_t taken, scanned; /* raw bytes given out; bytes after those that hold no ending */
    int64_t dropped;       /* bytes that came before the raw ones */
    bool drained, after_return, skipping, repeat;
} LineReader;

/* Reads a copy of these bytes as a file: decoded as by encoding_decode, with lines of up to
 * STREAM_LINE_LIMIT bytes. */
LineReader line_reader_of(Span bytes);

/* Reads a conversation, whose bytes the caller feeds as they arrive. Nothing is decoded, and only
 * "\n" ends a line; a "\r" before it and a byte-order mark are dropped. A line of more than `limit`
 * bytes is reported as `overlong` as soon as that shows, and reading goes on after it. */
LineReader line_reader_conversation(size_t limit);

/* Take all the lines before feeding more. After the end, an unfinished last line comes too. */
void line_reader_feed(LineReader *reader, Span bytes);
void line_reader_end(LineReader *reader);

void line_reader_destroy(LineReader *reader);
#define RELEASE_LineReader line_reader_destroy

/* The line has no ending. It is `reader->line`, so a NUL follows it, and it lasts until the next
 * call. False at the end, on a failure, and in a conversation while no whole line has arrived. */
bool line_reader_next(LineReader *reader, Span *line);

/* Makes the next call give the last line again. */
void line_reader_repeat(LineReader *reader);

/* For a file that turns out not to be text, before any line is read: the bytes that come next, at
 * least `count` unless the file ends or fails first. They last until the next call. */
Span line_reader_peek(LineReader *reader, size_t count);
void line_reader_drop(LineReader *reader, size_t count);

/* What every reader skips: a blank line, a code fence, or one that starts with %, # or //. */
bool line_is_remark(Span line);

/* The same for a line of this reader's, which notes that it has held a remark. */
bool line_reader_skips(LineReader *reader, Span line);
