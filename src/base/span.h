/* A view of bytes that something else owns, which need not end in a NUL; its words and numbers. */
#pragma once

#include "src/base/heap.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { MEBIBYTE = 1 << 20 };

typedef struct {
    const char *start;
    size_t length;
} Span;

static inline Span span_of(const char *string) {
    return (Span){string, strlen(string)};
}

/* What follows the first `count` bytes, which must be there. */
static inline Span span_after(Span span, size_t count) {
    return (Span){span.start + count, span.length - count};
}

static inline bool span_starts_with(Span span, Span prefix) {
    return span.length >= prefix.length && memcmp(span.start, prefix.start, prefix.length) == 0;
}

/* What follows the prefix, or NULL if the word does not start with it. */
const char *word_after(const char *word, const char *prefix);

/* A string that the caller frees. */
char *span_copy(Span span);

/* Whether the span is this word, in any ASCII case. */
bool span_is(Span span, const char *word);

/* The index of the word, in any ASCII case, among names that spaces part; or else -1. */
int span_find(Span word, const char *names);

/* Without ASCII white space at either end. */
Span span_trim(Span span);

/* Without the quotation marks, if a pair of them surrounds the text. */
Span span_unquote(Span text);

/* Takes the next word off `rest`, skipping any run of the separators. False when none is left. */
bool span_next_word(Span *rest, const char *separators, Span *word);

/* Takes the next field, which may be empty, off `rest`: "a,,b," has four. After the last one,
 * rest->start is NULL and the answer is false. */
bool span_next_field(Span *rest, char separator, Span *field);

/* Decimal digits after an optional sign, and nothing else. False, with `value` untouched, for any
 * other text and for a number outside `low` to `high`. */
bool number_parse(Span text, int64_t low, int64_t high, int64_t *value);

/* The same without a sign, over the whole range of the type. */
bool number_parse_unsigned(Span text, uint64_t *value);
