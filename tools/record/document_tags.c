#include "tools/record/document_tags.h"

#include "src/base/pattern.h"
#include "src/record/tags.h"

static const char *const TAG_NAMES[META_KEYS] = {[META_GAME_NAME] = "GameName",
                                                 [META_EVENT] = "Event",
                                                 [META_NORTH] = "White",
                                                 [META_SOUTH] = "Black",
                                                 [META_CREATED_DATE] = "CreatedDate"};

typedef struct {
    char text[sizeof "2026-01-31T00:00:00.000000Z"];
} Date;

/* The day with which the value starts, with this separator; or "". */
static Date day_of(const char *value, char separator) {
    static Pattern day = {.source = "^\\d{4}[-.]\\d\\d[-.]\\d\\d"};
    Date date = {{0}};
    Match match;
    if (value && pattern_match(&day, span_of(value), &match)) {
        memcpy(date.text, value, match.groups[0].length);
        date.text[strlen("2026")] = date.text[strlen("2026-01")] = separator;
    }
    return date;
}

bool tags_from_metadata(GameRecord *tree, const Metadata *metadata) {
    for (int key = 0; key < META_KEYS; key++)
        if (metadata->values[key] && !record_set_tag(tree, TAG_NAMES[key], metadata->values[key]))
            return false;
    Date date = day_of(metadata->values[META_CREATED_DATE], '.');
    return !*date.text || record_set_tag(tree, "Date", date.text);
}

bool tags_to_metadata(const GameRecord *tree, Metadata *metadata) {
    for (MetaKey key = META_GAME_NAME; key < META_KEYS; key++) {
        const char *value = record_known_tag(tree, TAG_NAMES[key]);
        if (value && !metadata_set(metadata, key, span_of(value)))
            return false;
    }
    Date date = day_of(record_tag(tree, "Date"), '-');
    if (!*date.text || !strcmp(date.text, day_of(metadata->values[META_CREATED_DATE], '-').text))
        return true;
    memcpy(date.text + strlen(date.text), "T00:00:00.000000Z", sizeof "T00:00:00.000000Z");
    return metadata_set(metadata, META_CREATED_DATE, span_of(date.text));
}

bool tag_fits_document(const char *name) {
    Span word = span_of(name);
    for (int key = 0; key < META_KEYS; key++)
        if (span_is(word, TAG_NAMES[key]))
            return true;
    return span_is(word, "Date") || span_is(word, "Result") ||
           (record_tag_is_binding(word) && !span_is(word, "TurnLimit"));
}
