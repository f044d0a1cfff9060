#include "src/platform/iconv/iconv.h"

#include "src/base/utf8.h"

#include <errno.h>

static const struct {
    const char *name;
    size_t width;
    bool big_endian;
} CHARSETS[] = {{"UTF-8", 1, false},   {"WINDOWS-1252", 1, false}, {"UTF-16LE", 2, false},
                {"UTF-16BE", 2, true}, {"UTF-32LE", 4, false},     {"UTF-32BE", 4, true}};

enum { UTF8, WINDOWS_1252, CHARSET_COUNT = sizeof CHARSETS / sizeof *CHARSETS };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, FIRST_PAIRED = 0x10000 };

/* Where Windows-1252 differs from Unicode: the bytes from 0x80 to 0x9f. */
static const uint16_t WINDOWS_SIGNS[] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};

/* A converter is the two indices, so there is nothing to free. */
iconv_t iconv_open(const char *to, const char *from) {
    for (iconv_t pair = 0; pair < CHARSET_COUNT * CHARSET_COUNT; pair++)
        if (strcmp(CHARSETS[pair / CHARSET_COUNT].name, to) == 0 &&
            strcmp(CHARSETS[pair % CHARSET_COUNT].name, from) == 0)
            return pair;
    return -1;
}

int iconv_close(iconv_t converter) {
    (void)converter;
    return 0;
}

static int shift_of(iconv_t charset, size_t byte) {
    return 8 * (int)(CHARSETS[charset].big_endian ? CHARSETS[charset].width - 1 - byte : byte);
}

static int32_t take_unit(iconv_t charset, Span *rest) {
    size_t width = CHARSETS[charset].width;
    if (rest->length < width)
        return UTF8_INVALID;
    uint32_t unit = 0;
    for (size_t byte = 0; byte < width; byte++)
        unit |= (uint32_t)(unsigned char)rest->start[byte] << shift_of(charset, byte);
    *rest = span_after(*rest, width);
    return unit > 0x10ffff ? UTF8_INVALID : (int32_t)unit;
}

static int32_t take_character(iconv_t charset, Span *rest) {
    if (charset == UTF8)
        return utf8_next(rest);
    int32_t code = take_unit(charset, rest);
    if (charset == WINDOWS_1252)
        return (code & ~0x1f) == 0x80 ? WINDOWS_SIGNS[code & 0x1f] : code;
    if ((code & ~0x7ff) != HIGH_SURROGATE)
        return code;
    int32_t low = take_unit(charset, rest);
    bool paired = code < LOW_SURROGATE && (low & ~0x3ff) == LOW_SURROGATE;
    return paired ? FIRST_PAIRED + ((code & 0x3ff) << 10 | (low & 0x3ff)) : UTF8_INVALID;
}

/* Writes at most four bytes, and returns their count. */
static size_t put_character(iconv_t charset, int32_t code, char *output) {
    size_t width = CHARSETS[charset].width;
    if (charset == UTF8) {
        Utf8Character character = utf8_of_code(code);
        memcpy(output, character.bytes, 4);
        return code ? strlen(character.bytes) : 1;
    }
    if (width == 2 && code >= FIRST_PAIRED)
        return put_character(charset, HIGH_SURROGATE | (code - FIRST_PAIRED) >> 10, output) +
               put_character(charset, LOW_SURROGATE | (code & 0x3ff), output + 2);
    for (size_t byte = 0; byte < width; byte++)
        output[byte] = (char)(code >> shift_of(charset, byte));
    return width;
}

size_t iconv(iconv_t converter, char **input, size_t *input_left, char **output, size_t *room) {
    while (*input_left) {
        Span rest = {*input, *input_left};
        int32_t code = take_character(converter % CHARSET_COUNT, &rest);
        if (code == UTF8_INVALID || *room < 4) {
            errno = code == UTF8_INVALID ? EILSEQ : E2BIG;
            return (size_t)-1;
        }
        size_t count = put_character(converter / CHARSET_COUNT, code, *output);
        *output += count;
        *room -= count;
        *input += *input_left - rest.length;
        *input_left = rest.length;
    }
    return 0;
}
