#include "protocol/writer.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { SHORT_LINE_SIZE = ERROR_SIZE + 64 };

void writer_init(Writer *writer, int descriptor) {
    writer->descriptor = descriptor;
    pthread_mutex_init(&writer->lock, NULL);
    atomic_init(&writer->failure, 0);
}

void writer_destroy(Writer *writer) {
    pthread_mutex_destroy(&writer->lock);
}

static void write_all(Writer *writer, Span bytes) {
    pthread_mutex_lock(&writer->lock);
    while (bytes.length && !writer_failure(writer)) {
        ssize_t count = write(writer->descriptor, bytes.start, bytes.length);
        if (count >= 0)
            bytes = span_after(bytes, (size_t)count);
        else if (errno == EAGAIN) /* some frontends hand over pipes that do not block */
            poll(&(struct pollfd){writer->descriptor, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            atomic_store(&writer->failure, errno);
    }
    pthread_mutex_unlock(&writer->lock);
}

void writer_send(Writer *writer, const Text *lines) {
    write_all(writer, lines->failed ? span_of("error Out of memory\n") : text_span(lines));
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
