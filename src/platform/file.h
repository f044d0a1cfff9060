/* Reading files. Error messages start with the path. */
#pragma once

#include "src/platform/file_writer.h"
#include "src/platform/stream.h"

/* Appends a regular file of at most `limit` bytes, as it is. A pipe or a device is refused. */
bool file_read_bytes(const char *path, size_t limit, Text *bytes, Error *error);

/* The same, as encoding_decode leaves it. */
bool file_read_text(const char *path, size_t limit, Text *text, Error *error);

/* Opens a file or a pipe of any length for stream_read. Returns its descriptor, or -1. */
int file_open(const char *path, Error *error);

/* The same for its lines. Destroying the reader closes the file, and is safe after a failure. */
bool file_open_lines(const char *path, LineReader *reader, Error *error);

/* The stream_fingerprint of a regular file. False if there is none to read. */
bool file_fingerprint(const char *path, uint64_t *fingerprint);
