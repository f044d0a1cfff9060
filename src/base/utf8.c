#include "src/base/utf8.h"

#include "src/base/pattern.h"

static size_t sequence_length(unsigned char lead) {
    return lead < 0x80   ? 1
           : lead < 0xc0 ? 0
           : lead < 0xe0 ? 2
           : lead < 0xf0 ? 3
           : lead < 0xf8 ? 4
                         : 0;
}

static int32_t decode(Span text, size_t length) {
    static const int32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (length == 1)
        return text.start[0];
    if (!length || length > text.length)
        return UTF8_INVALID;
    int32_t code = (unsigned char)text.start[0] & 0x7f >> length;
    for (size_t index = 1; index < length; index++) {
        if (!utf8_is_continuation(text.start[index]))
            return UTF8_INVALID;
        code = code << 6 | (text.start[index] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[length] || code > 0x10ffff || surrogate ? UTF8_INVALID : code;
}

int32_t utf8_next(Span *rest) {
    size_t length = sequence_length((unsigned char)rest->start[0]);
    int32_t code = decode(*rest, length);
    *rest = span_after(*rest, code == UTF8_INVALID ? 1 : length);
    return code;
}

Utf8Character utf8_of_code(int32_t code) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    Utf8Character character = {{0}};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int index = extra; index > 0; index--, code >>= 6)
        character.bytes[index] = (char)(0x80 | (code & 0x3f));
    character.bytes[0] = (char)(leads[extra] | code);
    return character;
}

/* PCRE2 checks the whole subject before it matches in UTF mode. */
bool utf8_is_valid(Span text) {
    static Pattern anything = {.source = "(*UTF)"};
    return pattern_match(&anything, text, NULL);
}

bool utf8_is_control(int32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

Span utf8_skip_mark(Span text) {
    Span mark = span_of(UTF8_BYTE_ORDER_MARK);
    return span_starts_with(text, mark) ? span_after(text, mark.length) : text;
}
