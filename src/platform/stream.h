/* Open files, pipes and the standard streams, by their descriptors. */
#pragma once

#include "src/base/line_reader.h"

enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERRORS };

/* Waits for some bytes and returns their count: 0 at the end, or minus an errno value. */
ptrdiff_t stream_read(int descriptor, char *bytes, size_t size);

/* Writes all the bytes, without buffering. Returns 0 or an errno value. */
int stream_write(int descriptor, Span bytes);

/* Reads to the end, and gives a hash of the bytes that is the same on every machine. */
uint64_t stream_fingerprint(int descriptor);

void stream_close(int descriptor);

/* A reader of the stream's lines. Destroying it leaves the stream open. */
static inline LineReader stream_lines(int descriptor) {
    return (LineReader){.read = stream_read, .descriptor = descriptor};
}

bool stream_is_open(int descriptor);
bool stream_is_terminal(int descriptor);

/* Whether it is a terminal that takes escape sequences. */
bool stream_can_redraw(int descriptor);

/* Whether the other end of a pipe or a terminal has gone. */
bool stream_is_hung_up(int descriptor);

/* Flushes stdout, and fails if anything that was printed to it has been lost. */
bool stream_flush_stdout(Error *error);

/* Prints to stdout and does stream_flush_stdout. */
bool stream_print(const Text *text, Error *error);
