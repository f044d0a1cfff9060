/* A temporary folder for tests that use files. */
#pragma once

#include "src/base/span.h"

#include <limits.h>

/* Give these to tcase_add_unchecked_fixture, so that the folder goes even if a test crashes. It
 * has a space and an accent in its name, as users' folders do, and takes no subfolders. */
void scratch_create(void);
void scratch_remove(void);

typedef struct {
    char text[PATH_MAX];
} ScratchPath;

ScratchPath scratch_path(const char *name);
ScratchPath scratch_write(const char *name, Span contents);

/* How many files the folder holds, hidden ones included. */
int scratch_count(void);
