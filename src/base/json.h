/* Parses JSON from outside. A parsed value takes up to a hundred times the room of its text, so
 * their number has a limit. */
#pragma once

#include "src/base/error.h"

#include <jansson.h>

enum { MAX_JSON_VALUES = 1000000 };

typedef struct {
    int line, column; /* from 1; 0 if the fault has no place */
    bool cut_short;   /* the text was sound as far as it went */
    Quote reason;
} JsonFault;

/* `flags` are json_loadb's. The caller releases the value; NULL on failure. */
json_t *json_parse(Span text, size_t flags, JsonFault *fault);
