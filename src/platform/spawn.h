/* What running a program needs on both POSIX and Windows. Only src/platform includes this. */
#pragma once

#include "src/base/text.h"
#include "src/platform/subprocess.h"

/* Our environment under the spec's variables, sorted by name and ending with NULL. The caller frees
 * the array; the strings are borrowed. */
const char **environment_merge(const SubprocessSpec *spec);

/* `code` is an errno value. */
void spawn_explain_failure(const char *program, int code, Error *error);

/* Bytes that wait until a pipe can take them. All zeros is empty. */
typedef struct {
    Text bytes;
    size_t sent;
} WriteQueue;

Span write_queue_rest(const WriteQueue *queue);
void write_queue_take(WriteQueue *queue, size_t count);
