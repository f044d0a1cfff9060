/* Text as editors save it, to and from the UTF-8 that the programs use. */
#pragma once

#include "src/base/text.h"

enum { WIDEST_CODE_UNIT = 4 };

/* What a program tells its user, once, after the name of a file where this happened. */
#define WINDOWS_1252_NOTICE "it is not UTF-8, so it is read as Windows-1252"

typedef struct {
    const char *name; /* NULL for UTF-8 or Windows-1252 */
    size_t width;     /* of a code unit, in bytes */
    size_t low_byte;  /* where in a unit an ASCII character is */
    bool assumed_windows_1252;
} Encoding;

/* From the first four bytes of a file. */
Encoding encoding_guess(Span bytes);

/* Appends the bytes as valid UTF-8, with "\n" for CRLF or CR, and no byte-order mark. Narrow text
 * that is not UTF-8 is taken for Windows-1252, and `encoding` notes it. Binary data is refused. */
bool encoding_decode_as(Span bytes, Encoding *encoding, Text *text, Error *error);

/* The same for a whole file. */
bool encoding_decode(Span bytes, Text *text, Error *error);

/* Appends UTF-8 text as UTF-16 or UTF-32 if that is the encoding, or else as it is. */
bool encoding_encode(Span utf8, Encoding encoding, Text *bytes);

/* '\n' or '\r' if that is the code unit, or else 0. */
static inline char encoding_line_ending(Encoding encoding, const char *unit) {
    char low = unit[encoding.low_byte];
    if (low != '\n' && low != '\r')
        return 0;
    for (size_t index = 0; index < encoding.width; index++)
        if (index != encoding.low_byte && unit[index])
            return 0;
    return low;
}
