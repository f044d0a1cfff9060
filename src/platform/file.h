/* Whole files, read and written. Error messages start with the path. */
#pragma once

#include "src/base/text.h"

enum { MEBIBYTE = 1 << 20 };

/* Appends a regular file of at most `limit` bytes to `text`, as encoding_decode leaves it. A pipe
 * or a device is refused at once. */
bool file_read_text(const char *path, size_t limit, Text *text, Error *error);

/* The same for whatever is open, such as standard input, up to its end. `name` is for messages. */
bool file_read_stream(int descriptor, const char *name, size_t limit, Text *text, Error *error);

/* Writes a temporary file, syncs it and renames it, so a failure or a crash leaves the old file
 * whole. That file's permissions are kept and a symbolic link to it is followed. One that is
 * read-only or not regular is refused. */
bool file_write_atomic(const char *path, Span contents, Error *error);

/* For contents that are too long to hold, or slow to make. A draft is a file without a name beside
 * `path`, so nothing is left behind however the program ends. The caller closes it; -1 on failure.
 */
int file_open_draft(const char *path, Error *error);

/* Does file_write_atomic with all that the draft holds. */
bool file_publish_draft(const char *path, int draft, Error *error);
