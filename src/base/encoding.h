/* Text as editors save it, turned into the one form that the readers take. */
#pragma once

#include "src/base/text.h"

/* Appends the bytes as valid UTF-8, with "\n" for CRLF or CR, and no byte-order mark. They may be
 * UTF-8, UTF-16 or UTF-32, or else Windows-1252. Binary data is refused. */
bool encoding_decode(Span bytes, Text *text, Error *error);
