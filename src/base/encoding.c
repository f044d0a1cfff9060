#include "src/base/encoding.h"

#include "src/base/utf8.h"

#include <errno.h>
#include <iconv.h>

/* Unmarked UTF-16 shows by the zero bytes in its first two, ASCII, characters. */
Encoding encoding_guess(Span bytes) {
    const char *head = bytes.start;
    bool wide = bytes.length >= 4;
    if (span_starts_with(bytes, (Span){"\xff\xfe\0\0", 4}))
        return (Encoding){"UTF-32LE", 4, 0, false};
    if (span_starts_with(bytes, (Span){"\0\0\xfe\xff", 4}))
        return (Encoding){"UTF-32BE", 4, 3, false};
    if (span_starts_with(bytes, (Span){"\xff\xfe", 2}) ||
        (wide && head[0] && !head[1] && head[2] && !head[3]))
        return (Encoding){"UTF-16LE", 2, 0, false};
    if (span_starts_with(bytes, (Span){"\xfe\xff", 2}) ||
        (wide && !head[0] && head[1] && !head[2] && head[3]))
        return (Encoding){"UTF-16BE", 2, 1, false};
    return (Encoding){NULL, 1, 0, false};
}

static bool convert(Span bytes, const char *from, const char *to, Text *text) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes.start; /* iconv only reads it */
    bool valid = true;
    while (valid && bytes.length) {
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        valid =
            iconv(converter, &input, &bytes.length, &output, &room) != (size_t)-1 || errno == E2BIG;
        text_append_span(text, (Span){chunk, sizeof chunk - room});
    }
    iconv_close(converter);
    return valid;
}

static void append_lines(Span rest, Text *text) {
    rest = utf8_skip_mark(rest);
    Span line;
    while (span_next_field(&rest, '\r', &line)) {
        text_append_span(text, line);
        if (rest.start && !span_starts_with(rest, (Span){"\n", 1}))
            text_append_char(text, '\n');
    }
}

bool encoding_encode(Span utf8, Encoding encoding, Text *bytes) {
    if (encoding.name)
        return convert(utf8, "UTF-8", encoding.name, bytes);
    text_append_span(bytes, utf8);
    return true;
}

bool encoding_decode(Span bytes, Text *text, Error *error) {
    Encoding encoding = encoding_guess(bytes);
    return encoding_decode_as(bytes, &encoding, text, error);
}

bool encoding_decode_as(Span bytes, Encoding *encoding, Text *text, Error *error) {
    const char *name = encoding->name || utf8_is_valid(bytes) ? encoding->name : "WINDOWS-1252";
    encoding->assumed_windows_1252 |= name && !encoding->name;
    SCOPED(Text) converted = {0};
    bool valid = !name || convert(bytes, name, "UTF-8", &converted);
    Span utf8 = name ? text_span(&converted) : bytes;
    valid = valid && !memchr(utf8.start, '\0', utf8.length);
    if (valid)
        append_lines(utf8, text);
    return valid || error_set(error, "not text in UTF-8 or UTF-16: it is binary or cut short");
}
