/* A file that grows by whole records. Any thread or process may add to it. Error messages start
 * with the path. */
#pragma once

#include "src/base/encoding.h"

#include <stdatomic.h>
#include <stdint.h>

/* A zeroed one is closed, and every call on it succeeds without doing anything. */
typedef struct {
    const char *path;
    int descriptor;
    bool regular; /* a pipe or a device takes records too, but is never cut, synced or locked */
    Encoding encoding;
    atomic_bool mid_line;
} AppendFile;

/* Makes the file if it is missing, and changes nothing in one that is there. A NULL path leaves it
 * closed; any other must outlast it. */
bool append_file_open(AppendFile *file, const char *path, Error *error);
void append_file_close(AppendFile *file);

/* Takes the file's lock until it is closed. False if another holds it. Only those that ask for the
 * lock are held off. */
bool append_file_lock(AppendFile *file);

/* Adds UTF-8 text in one write, in the file's own encoding, after ending any line that the file
 * left open. If the write fails, no part of it stays. */
bool append_file_add(AppendFile *file, const Text *record, Error *error);

/* Adds bytes as they are, also all or nothing. */
bool append_file_add_bytes(AppendFile *file, Span bytes, Error *error);

/* Returns when what was added is on the disk. */
bool append_file_sync(AppendFile *file, Error *error);

/* In bytes; 0 unless it is a regular file. */
int64_t append_file_size(const AppendFile *file);
bool append_file_truncate(AppendFile *file, int64_t size, Error *error);
