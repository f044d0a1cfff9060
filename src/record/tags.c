#include "src/record/tags.h"

#include "src/base/pattern.h"
#include "src/base/text.h"
#include "src/base/utf8.h"

void tags_destroy(Tags *tags) {
    for (size_t index = 0; index < tags->count; index++) {
        free(tags->items[index].name);
        free(tags->items[index].value);
    }
    free(tags->items);
    *tags = (Tags){0};
}

size_t tags_find(const Tags *tags, const char *name) {
    size_t index = 0;
    while (index < tags->count && !span_is(span_of(name), tags->items[index].name))
        index++;
    return index;
}

const char *tags_get(const Tags *tags, const char *name) {
    size_t index = tags_find(tags, name);
    return index < tags->count ? tags->items[index].value : NULL;
}

const char *tags_known(const Tags *tags, const char *name) {
    const char *value = tags_get(tags, name);
    return value && value[strspn(value, "?.- ")] ? value : NULL;
}

/* With U+FFFD for a NUL and for each byte that is not UTF-8. */
static char *copy_as_text(Span bytes) {
    if (bytes.length && utf8_is_valid(bytes) && !memchr(bytes.start, '\0', bytes.length))
        return span_copy(bytes);
    SCOPED(Text) copy = {0};
    while (bytes.length) {
        const char *start = bytes.start;
        if (utf8_next(&bytes) > 0)
            text_append_span(&copy, (Span){start, (size_t)(bytes.start - start)});
        else
            text_append(&copy, UTF8_REPLACEMENT);
    }
    return span_copy(text_span(&copy));
}

void tags_insert(Tags *tags, size_t index, Span name, Span value) {
    Tag tag = {copy_as_text(name), copy_as_text(value)};
    tags->items = heap_resize(tags->items, tags->count + 1, sizeof tag);
    memmove(tags->items + index + 1, tags->items + index, (tags->count++ - index) * sizeof tag);
    tags->items[index] = tag;
}

void tags_set(Tags *tags, const char *name, const char *value) {
    tags_set_span(tags, name, span_of(value));
}

void tags_move_after(Tags *tags, const char *name, const char *earlier) {
    size_t from = tags_find(tags, name);
    size_t to = tags_find(tags, earlier) + 1;
    if (from >= tags->count || from < to)
        return;
    Tag moved = tags->items[from];
    memmove(&tags->items[to + 1], &tags->items[to], (from - to) * sizeof moved);
    tags->items[to] = moved;
}

void tags_set_span(Tags *tags, const char *name, Span value) {
    size_t index = tags_find(tags, name);
    if (index == tags->count) {
        tags_insert(tags, index, span_of(name), value);
        return;
    }
    char *copy = copy_as_text(value);
    free(tags->items[index].value);
    tags->items[index].value = copy;
}

void tags_printf(Tags *tags, const char *name, const char *format, ...) {
    SCOPED(Text) value = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    tags_set(tags, name, text_string(&value));
}

void tags_merge(Tags *tags, const Tags *source) {
    for (size_t index = 0; index < source->count; index++) {
        const char *name = source->items[index].name;
        const char *value = tags_known(source, name);
        bool describes = !tag_is_binding(span_of(name)) && !span_is(span_of(name), "Result");
        if (value && describes)
            tags_set(tags, name, value);
    }
}

bool tag_is_binding(Span name) {
    return span_find(name, "FEN SetUp Rules HouseRules TurnLimit Variant FormatVersion") >= 0;
}

const char *tag_usual_name(Span name) {
    static const char *const synonyms[][2] = {{"North", "White"},
                                              {"South", "Black"},
                                              {"KFEN", "FEN"},
                                              {"Position", "FEN"},
                                              {"Rule set", "Rules"},
                                              {"Ruleset", "Rules"},
                                              {"House Rules", "HouseRules"},
                                              {"House_Rules", "HouseRules"},
                                              {"Turn Limit", "TurnLimit"},
                                              {"Turn_Limit", "TurnLimit"}};
    for (size_t index = 0; index < sizeof synonyms / sizeof *synonyms; index++)
        if (span_is(name, synonyms[index][0]))
            return synonyms[index][1];
    return NULL;
}

TagDate tag_day(const char *date, char separator) {
    static Pattern form = {.source = "^\\d{4}[-.]\\d\\d[-.]\\d\\d"};
    TagDate day = {{0}};
    Match match;
    if (date && pattern_match(&form, span_of(date), &match)) {
        memcpy(day.text, date, match.groups[0].length);
        day.text[strlen("2026")] = day.text[strlen("2026-01")] = separator;
    }
    return day;
}
