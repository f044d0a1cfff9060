/* The one owner of the output. Any thread may write; each call's lines go out together, at once. */
#pragma once

#include "src/base/text.h"
#include "src/platform/thread.h"

#include <stdatomic.h>

typedef struct {
    int descriptor; /* not owned */
    Mutex lock;
    atomic_int failure; /* 0, or the errno value after which nothing more is written */
} Writer;

void writer_init(Writer *writer, int descriptor);
void writer_destroy(Writer *writer);

/* Writes lines that each end in a newline. */
void writer_send(Writer *writer, const Text *lines);

/* Writes one short line; the newline is added. */
void writer_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

void writer_error(Writer *writer, const Error *error);

/* Records that the output is gone, where that was seen without writing. */
void writer_hang_up(Writer *writer);

int writer_failure(const Writer *writer);
