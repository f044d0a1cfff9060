#include "src/base/text.h"

#include <stdio.h>

void text_destroy(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

/* Makes room for that many more bytes and the NUL. */
static void reserve(Text *text, size_t more) {
    if (text->bytes && more < text->capacity - text->length)
        return;
    size_t capacity = text->length + more + text->capacity / 2 + 64;
    text->bytes = heap_resize(text->bytes, capacity, 1);
    text->capacity = capacity;
}

void text_append_span(Text *text, Span span) {
    if (!span.length)
        return;
    reserve(text, span.length);
    memcpy(text->bytes + text->length, span.start, span.length);
    text->length += span.length;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *string) {
    text_append_span(text, span_of(string));
}

void text_append_char(Text *text, char byte) {
    reserve(text, 1);
    text->bytes[text->length++] = byte;
    text->bytes[text->length] = '\0';
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    reserve(text, 0);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length < 0)
        heap_exhausted();
    if ((size_t)length >= room) {
        reserve(text, (size_t)length);
        (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    va_end(again);
    text->length += (size_t)length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *string_printf(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}
