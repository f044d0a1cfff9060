/* UTF-8, one character at a time. */
#pragma once

#include "src/base/span.h"

#include <stdint.h>

enum { UTF8_INVALID = -1 };

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"
#define UTF8_REPLACEMENT "\xef\xbf\xbd"

/* The text without a byte-order mark at its start. */
Span utf8_skip_mark(Span text);

/* Takes a character off a span that is not empty. A byte that starts none is taken alone, and
 * gives UTF8_INVALID. */
int32_t utf8_next(Span *rest);

typedef struct {
    char bytes[5];
} Utf8Character;

/* A code point as a string. */
Utf8Character utf8_of_code(int32_t code);

bool utf8_is_valid(Span text);

/* Control characters, line separators, and the marks that reorder the text around them. */
bool utf8_is_control(int32_t code);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}
