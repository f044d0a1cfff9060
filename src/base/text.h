/* A string that grows. `Text text = {0};` is an empty one. */
#pragma once

#include "src/base/error.h"

#include <stdarg.h>

typedef struct {
    char *bytes; /* NULL, or ending in a NUL */
    size_t length, capacity;
} Text;

/* Leaves an empty text. */
void text_destroy(Text *text);
#define RELEASE_Text text_destroy

/* Empties the text, but keeps the memory. */
void text_clear(Text *text);

/* What is appended must not point into the text itself. */
void text_append(Text *text, const char *string);
void text_append_span(Text *text, Span span);
void text_append_char(Text *text, char byte);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments)
    __attribute__((format(PRINTF_DIALECT, 2, 0)));

/* A string that the caller frees. */
char *string_printf(const char *format, ...) PRINTF_LIKE(1);

/* Never NULL; good until the text next changes. */
static inline const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

static inline Span text_span(const Text *text) {
    return (Span){text_string(text), text->length};
}

/* What a noun ends in after that count. */
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
