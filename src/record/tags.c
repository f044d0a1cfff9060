#include "src/record/tags.h"

#include "src/base/text.h"
#include "src/base/utf8.h"

#include <stdlib.h>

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

/* With U+FFFD for a NUL and for each byte that is not UTF-8. NULL when out of memory. */
static char *copy_as_text(Span bytes) {
    Text copy = {0};
    while (bytes.length) {
        const char *start = bytes.start;
        if (utf8_next(&bytes) > 0)
            text_append_span(&copy, (Span){start, (size_t)(bytes.start - start)});
        else
            text_append(&copy, UTF8_REPLACEMENT);
    }
    char *string = copy.failed ? NULL : span_copy(text_span(&copy));
    text_destroy(&copy);
    return string;
}

bool tags_insert(Tags *tags, size_t index, Span name, Span value) {
    Tag tag = {copy_as_text(name), copy_as_text(value)};
    Tag *grown =
        tag.name && tag.value ? realloc(tags->items, (tags->count + 1) * sizeof tag) : NULL;
    if (!grown) {
        free(tag.name);
        free(tag.value);
        return false;
    }
    tags->items = grown;
    memmove(grown + index + 1, grown + index, (tags->count++ - index) * sizeof tag);
    grown[index] = tag;
    return true;
}

bool tags_set(Tags *tags, const char *name, const char *value) {
    return tags_set_span(tags, name, span_of(value));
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

bool tags_set_span(Tags *tags, const char *name, Span value) {
    size_t index = tags_find(tags, name);
    if (index == tags->count)
        return tags_insert(tags, index, span_of(name), value);
    char *copy = copy_as_text(value);
    if (!copy)
        return false;
    free(tags->items[index].value);
    tags->items[index].value = copy;
    return true;
}

bool tags_printf(Tags *tags, const char *name, const char *format, ...) {
    Text value = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    bool done = !value.failed && tags_set(tags, name, text_string(&value));
    text_destroy(&value);
    return done;
}

bool tags_merge(Tags *tags, const Tags *source) {
    for (size_t index = 0; index < source->count; index++) {
        const char *name = source->items[index].name;
        const char *value = tags_known(source, name);
        bool describes = !tag_is_binding(span_of(name)) && !span_is(span_of(name), "Result");
        if (value && describes && !tags_set(tags, name, value))
            return false;
    }
    return true;
}

bool tag_is_binding(Span name) {
    static const char *const names[] = {"FEN",       "SetUp",   "Rules",         "HouseRules",
                                        "TurnLimit", "Variant", "FormatVersion", NULL};
    for (const char *const *known = names; *known; known++)
        if (span_is(name, *known))
            return true;
    return false;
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
