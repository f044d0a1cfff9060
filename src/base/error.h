/* Why something failed, as one line for a person to read. */
#pragma once

#include "src/base/span.h"

/* To gcc for Windows, plain `printf` means Microsoft's, which has no %zu. */
#if defined _WIN32 && !defined __clang__
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))

enum { ERROR_SIZE = 1024, QUOTE_LENGTH = 60, QUOTE_PATH_LENGTH = 200 };

typedef struct {
    char message[ERROR_SIZE];
} Error;

/* Both return false, so that a function can end in `return error_set(...)`. The arguments may
 * point into the old message. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* "<path>: <what the errno value means>". Returns false. */
bool error_set_system(Error *error, const char *path, int code);

/* Input made fit to show: valid UTF-8 without control characters, and "..." in place of what is
 * too long. It adds no quotation marks. Use it within one expression:
 *     error_set(error, "no such word: %s", quote(word).text); */
typedef struct {
    char text[QUOTE_PATH_LENGTH + sizeof "..."];
} Quote;

Quote quote(const char *input);
Quote quote_span(Span input);

/* Allows more, and keeps the end, where the file's name is. */
Quote quote_path(const char *path);
