/* Replacing a file. The contents go to a file without a name, which takes the old one's place only
 * when it is whole and on the disk. So a failure, a crash or a kill leaves the old file as it was,
 * and nothing beside it. Permissions are kept, and symbolic links are followed, even dangling ones.
 * Error messages start with the path. */
#pragma once

#include "src/base/text.h"

/* Whether the path could be written or made now. It touches nothing. */
bool file_check_writable(const char *path, Error *error);

/* All at once. A pipe or a device is refused. */
bool file_write_atomic(const char *path, Span contents, Error *error);

/* In pieces, for contents that are long or slow to make. */
typedef struct {
    const char *name; /* for messages */
    char *target;     /* NULL if the bytes go straight out */
    int descriptor;
} FileWriter;

/* A NULL path is standard output, which like a pipe or a device is written directly. The path must
 * outlast the writer. On failure there is nothing to close. */
bool file_writer_open(FileWriter *writer, const char *path, Error *error);

/* The same, but a pipe or a device is refused. */
bool file_writer_open_regular(FileWriter *writer, const char *path, Error *error);

bool file_writer_write(FileWriter *writer, Span bytes, Error *error);

/* Writes the text and empties it. */
bool file_writer_drain(FileWriter *writer, Text *text, Error *error);

/* A descriptor, still the writer's, that reads what was written. Nothing more may be written, and
 * there must be a `target`. */
int file_writer_rewind(FileWriter *writer);

/* Puts the file in place. Closing without it discards what was written. */
bool file_writer_commit(FileWriter *writer, Error *error);
void file_writer_close(FileWriter *writer);
