#include "src/base/span.h"

char *span_copy(Span span) {
    char *copy = heap_zeroed(span.length + 1, 1);
    return span.length ? memcpy(copy, span.start, span.length) : copy;
}

const char *word_after(const char *word, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}

static bool is_one_of(char byte, const char *set) {
    while (*set && *set != byte)
        set++;
    return *set;
}

/* Unlike tolower, this does not depend on the locale. */
static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static bool span_equal(Span a, Span b) {
    for (size_t index = 0; index < a.length && index < b.length; index++)
        if (lower_case(a.start[index]) != lower_case(b.start[index]))
            return false;
    return a.length == b.length;
}

bool span_is(Span span, const char *word) {
    return span_equal(span, span_of(word));
}

int span_find(Span word, const char *names) {
    Span rest = span_of(names);
    Span name;
    for (int index = 0; span_next_word(&rest, " ", &name); index++)
        if (span_equal(word, name))
            return index;
    return -1;
}

Span span_trim(Span span) {
    static const char blanks[] = " \t\n\v\f\r";
    while (span.length && is_one_of(span.start[0], blanks))
        span = span_after(span, 1);
    while (span.length && is_one_of(span.start[span.length - 1], blanks))
        span.length--;
    return span;
}

Span span_unquote(Span text) {
    bool quoted = text.length >= 2 && (text.start[0] == '"' || text.start[0] == '\'') &&
                  text.start[text.length - 1] == text.start[0];
    return quoted ? (Span){text.start + 1, text.length - 2} : text;
}

bool span_next_word(Span *rest, const char *separators, Span *word) {
    while (rest->length && is_one_of(rest->start[0], separators))
        *rest = span_after(*rest, 1);
    *word = (Span){rest->start, 0};
    while (rest->length && !is_one_of(rest->start[0], separators)) {
        *rest = span_after(*rest, 1);
        word->length++;
    }
    return word->length > 0;
}

bool span_next_field(Span *rest, char separator, Span *field) {
    if (!rest->start)
        return false;
    const char *end = memchr(rest->start, separator, rest->length);
    *field = end ? (Span){rest->start, (size_t)(end - rest->start)} : *rest;
    *rest = end ? span_after(*rest, field->length + 1) : (Span){NULL, 0};
    return true;
}

bool number_parse_unsigned(Span text, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t index = 0; index < text.length; index++) {
        unsigned digit = (unsigned)(text.start[index] - '0');
        if (digit > 9 || sum > (UINT64_MAX - digit) / 10)
            return false;
        sum = sum * 10 + digit;
    }
    if (text.length)
        *value = sum;
    return text.length > 0;
}

bool number_parse(Span text, int64_t low, int64_t high, int64_t *value) {
    bool negative = text.length && text.start[0] == '-';
    if (negative || (text.length && text.start[0] == '+'))
        text = span_after(text, 1);
    uint64_t size = 0;
    if (!number_parse_unsigned(text, &size) || size > (uint64_t)INT64_MAX + negative)
        return false;
    int64_t number = negative && size ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    if (number < low || number > high)
        return false;
    *value = number;
    return true;
}
