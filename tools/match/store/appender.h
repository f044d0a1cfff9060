/* A file that grows by whole records. Error messages start with the path. */
#pragma once

#include "src/base/text.h"

#include <stdint.h>

/* `Appender appender = {0};` is one that is not open, and that takes all records to nowhere. */
typedef struct {
    const char *path; /* not owned */
    int descriptor;
} Appender;

/* Creates the file if need be, and leaves what it holds. A NULL path opens nothing. */
bool appender_open(Appender *appender, const char *path, bool readable, Error *error);
void appender_close(Appender *appender);

bool appender_is_regular(const Appender *appender);

/* Whether it is open on the regular file that the path names. */
bool appender_writes_to(const Appender *appender, const char *path);

/* Cuts a regular file to this length. */
bool appender_truncate(const Appender *appender, int64_t length, Error *error);

/* Takes back what it wrote of a record that does not fit. Any thread may call. */
bool appender_add(const Appender *appender, const Text *record, Error *error);

/* Waits until the records are on the disk. */
bool appender_sync(const Appender *appender, Error *error);
