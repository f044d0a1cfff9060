/* Text as editors save it, turned into the one form that the readers take. */
#pragma once

#include "src/base/text.h"

/* Appends the bytes as valid UTF-8, with "\n" for CRLF or CR, and no byte-order mark. They may be
 * UTF-8, UTF-16 or UTF-32, or else Windows-1252. Binary data is refused. */
bool encoding_decode(Span bytes, Text *text, Error *error);

/* For text that comes in pieces: the first four bytes tell how to decode each piece. */
typedef struct {
    const char *name; /* NULL for UTF-8 or Windows-1252 */
    size_t width;     /* of a code unit, in bytes */
    size_t low_byte;  /* where in a unit an ASCII character is */
} Encoding;

Encoding encoding_guess(Span bytes);
bool encoding_decode_as(Span bytes, Encoding guess, Text *text, Error *error);
