#include "src/base/error.h"

#include "src/base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

/* A message that fills its room may end within a character. */
static void mark_cut(Error *error) {
    size_t end = ERROR_SIZE - sizeof "...";
    while (end && utf8_is_continuation(error->message[end]))
        end--;
    memcpy(error->message + end, "...", sizeof "...");
}

bool error_set(Error *error, const char *format, ...) {
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    if (length >= ERROR_SIZE - 1)
        mark_cut(&fresh);
    *error = fresh;
    return false;
}

bool error_prefix(Error *error, const char *format, ...) {
    char prefix[ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    return error_set(error, "%s%s", prefix, error->message);
}

bool error_set_system(Error *error, const char *path, int code) {
    return error_set(error, "%s: %s", quote_path(path).text, strerror(code));
}

/* Appends up to `limit` bytes to a zeroed buffer. False if the input did not fit. */
static bool copy_printable(Span input, char *output, size_t limit) {
    size_t length = 0;
    while (input.length) {
        Span character = {input.start, 0};
        int32_t code = utf8_next(&input);
        character.length = (size_t)(input.start - character.start);
        if (code == UTF8_INVALID)
            character = span_of("?");
        else if (code == '\t')
            character = span_of(" ");
        else if (utf8_is_control(code))
            continue;
        if (length + character.length > limit)
            return false;
        memcpy(output + length, character.start, character.length);
        length += character.length;
    }
    return true;
}

Quote quote_span(Span input) {
    Quote quoted = {{0}};
    if (!copy_printable(input, quoted.text, QUOTE_LENGTH))
        memset(quoted.text + strlen(quoted.text), '.', 3);
    return quoted;
}

Quote quote(const char *input) {
    return quote_span(span_of(input));
}

Quote quote_path(const char *path) {
    Quote quoted = {{0}};
    Span tail = span_of(path);
    if (tail.length > QUOTE_PATH_LENGTH) {
        memset(quoted.text, '.', 3);
        tail = span_after(tail, tail.length - QUOTE_PATH_LENGTH);
        while (tail.length && utf8_is_continuation(tail.start[0]))
            tail = span_after(tail, 1);
    }
    copy_printable(tail, quoted.text + strlen(quoted.text), QUOTE_PATH_LENGTH);
    return quoted;
}
