#include "protocol/writer.h"

#include "src/platform/stream.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHORT_LINE_SIZE = ERROR_SIZE + 64 };

void writer_init(Writer *writer, int descriptor) {
    writer->descriptor = descriptor;
    mutex_init(&writer->lock);
    atomic_init(&writer->failure, 0);
}

void writer_destroy(Writer *writer) {
    mutex_destroy(&writer->lock);
}

static void write_all(Writer *writer, Span bytes) {
    mutex_lock(&writer->lock);
    int failure = writer_failure(writer) ? 0 : stream_write(writer->descriptor, bytes);
    if (failure)
        atomic_store(&writer->failure, failure);
    mutex_unlock(&writer->lock);
}

void writer_send(Writer *writer, const Text *lines) {
    write_all(writer, text_span(lines));
}

void writer_line(Writer *writer, const char *format, ...) {
    char line[SHORT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    write_all(writer, (Span){line, length + 1});
}

void writer_error(Writer *writer, const Error *error) {
    writer_line(writer, "error %s", error->message);
}

void writer_hang_up(Writer *writer) {
    atomic_store(&writer->failure, EPIPE);
}

int writer_failure(const Writer *writer) {
    return atomic_load(&writer->failure);
}
