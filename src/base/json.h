/* Parses JSON from outside, and builds and writes it. */
#pragma once

#include "src/base/text.h"

#include <jansson.h>

/* A parsed value takes up to a hundred times the room of its text, so their number has a limit. */
enum { MAX_JSON_VALUES = 1000000 };

typedef struct {
    int line, column; /* from 1; 0 if the fault has no place */
    bool cut_short;   /* the text was sound as far as it went */
    Quote reason;
} JsonFault;

/* `flags` are json_loadb's. The caller releases the value; NULL on failure. */
json_t *json_parse(Span text, size_t flags, JsonFault *fault);

/* Empty for anything but a string, and for NULL. */
Span json_span(const json_t *value);

/* The value of a key, or NULL if it is null, missing, or `object` is no object. */
json_t *json_member(const json_t *object, const char *key);

/* NULL unless the key has a string. */
static inline const char *json_string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* The index of the word, in any case, in a list that ends with NULL; or else -1. */
int json_read_word(const json_t *value, const char *const words[]);

/* Takes 3, 3.0 and "3" alike. False, with `number` untouched, for anything else or out of range. */
bool json_read_integer(const json_t *value, int64_t low, int64_t high, int64_t *number);

/* A string. The text must be UTF-8, and is left empty. */
json_t *json_take_text(Text *text);

/* These take over the value. Jansson gives NULL for lack of memory, and json_pack passes that on.
 */
void json_add(json_t *array, json_t *value);
void json_put(json_t *object, const char *key, json_t *value);
void json_write(Text *text, json_t *value, size_t flags);
