/* The environment of a new process. Only src/platform includes this. */
#pragma once

#include "src/platform/subprocess.h"

/* Ours, under the spec's variables, sorted by name and ending with NULL. The caller frees the
 * array; the strings are borrowed. */
const char **environment_merge(const SubprocessSpec *spec);
