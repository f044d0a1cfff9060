/* Where the result goes. A regular file changes only in output_commit, and all at once. */
#pragma once

#include "src/base/text.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *name;
    bool is_draft;
} Output;

/* `path` is NULL for standard output. On failure there is nothing to close. */
bool output_open(Output *output, const char *path, Error *error);
void output_close(Output *output);

/* Writes the text and empties it. */
bool output_write(Output *output, Text *text, Error *error);

bool output_commit(Output *output, Error *error);
