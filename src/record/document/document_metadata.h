/* What a saved game says about itself, apart from the play. */
#pragma once

#include "src/base/span.h"

typedef enum {
    META_GAME_NAME,
    META_EVENT,
    META_NORTH,
    META_SOUTH,
    META_CREATED_DATE, /* comes from a loaded document; users do not set it */
    META_KEYS
} MetaKey;

/* `Metadata metadata = {0};` is an empty one. */
typedef struct {
    char *values[META_KEYS]; /* owned, valid UTF-8; NULL where not set */
} Metadata;

/* Leaves it empty. */
void metadata_destroy(Metadata *metadata);

/* Finds game_name, event, north or south, in any case. */
bool metadata_find_key(Span name, MetaKey *key);

/* Copies the value, with U+FFFD for each byte that is not UTF-8; an empty one unsets the key.
 * False, with nothing changed, when out of memory. */
bool metadata_set(Metadata *metadata, MetaKey key, Span value);
