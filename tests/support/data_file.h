/* The records of a file in data/, each of which begins with a position under the standard rules. */
#pragma once

#include "src/base/span.h"
#include "src/game/position.h"

/* Calls `visit` with each position and the rest of its line. Returns how many there were. */
int data_file_visit(const char *path, void (*visit)(const Position *position, Span rest, void *),
                    void *context);
