#include "src/record/document/document_metadata.h"

#include "src/base/text.h"
#include "src/base/utf8.h"

#include <stdlib.h>

void metadata_destroy(Metadata *metadata) {
    for (int key = 0; key < META_KEYS; key++)
        free(metadata->values[key]);
    *metadata = (Metadata){0};
}

bool metadata_find_key(Span name, MetaKey *key) {
    static const char *const names[] = {
        [META_GAME_NAME] = "game_name",
        [META_EVENT] = "event",
        [META_NORTH] = "north",
        [META_SOUTH] = "south",
    };
    for (MetaKey known = META_GAME_NAME; known <= META_SOUTH; known++) {
        if (span_is(name, names[known])) {
            *key = known;
            return true;
        }
    }
    return false;
}

bool metadata_set(Metadata *metadata, MetaKey key, Span value) {
    Text copy = {0};
    while (value.length) {
        const char *start = value.start;
        int32_t code = utf8_next(&value);
        if (code == UTF8_INVALID || code == 0)
            text_append(&copy, UTF8_REPLACEMENT);
        else
            text_append_span(&copy, (Span){start, (size_t)(value.start - start)});
    }
    if (copy.failed) {
        text_destroy(&copy);
        return false;
    }
    free(metadata->values[key]);
    metadata->values[key] = copy.bytes;
    return true;
}
