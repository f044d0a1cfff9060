#include "tools/common/connection.h"

#include "src/base/utf8.h"
#include "src/platform/clock.h"
#include "src/platform/file.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LINE_MEBIBYTES = 4, VOLUME_MEBIBYTES = 16, ERROR_LINE_BYTES = 4096, CHUNK_BYTES = 16384 };

/* How long after the end of a program's output its exit status may come. */
enum { EXIT_MILLISECONDS = 1000 };

bool connection_init(Connection *connection, const Launch *launch, ClientLog log, Error *error) {
    *connection = (Connection){.log = log};
    Program program;
    if (!program_init(&program, launch, error))
        return false;
    bool started = child_init(&connection->child, &program, error);
    program_destroy(&program);
    return started;
}

bool connection_fail(Connection *connection, ClientFault fault, const char *format, ...) {
    if (connection->fault)
        return false;
    connection->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(connection->reason.message, sizeof connection->reason.message, format, arguments);
    va_end(arguments);
    return false;
}

static void log_line(const Connection *connection, LogChannel channel, const char *line) {
    if (connection->log.write)
        connection->log.write(connection->log.context, channel, line);
}

static void write_some(Connection *connection) {
    Span rest = span_after(text_span(&connection->outgoing), connection->sent);
    ssize_t written = write(connection->child.input, rest.start, rest.length);
    if (written > 0)
        connection->sent += (size_t)written;
    if (connection->sent == connection->outgoing.length) {
        text_clear(&connection->outgoing);
        connection->sent = 0;
    }
}

void connection_send(Connection *connection, const char *line) {
    if (connection->fault)
        return;
    text_append(&connection->outgoing, line);
    text_append_char(&connection->outgoing, '\n');
    if (connection->outgoing.failed) {
        connection_fail(connection, FAULT_OURS, "out of memory");
        return;
    }
    log_line(connection, LOG_SENT, line);
    connection->volume = 0;
    write_some(connection);
}

/* Closes the descriptor at its end. A NUL becomes `?`, so that it cannot cut a line short. */
static Span read_some(Connection *connection, int *descriptor, char chunk[CHUNK_BYTES]) {
    ssize_t size = read(*descriptor, chunk, CHUNK_BYTES);
    if (!size || (size < 0 && errno != EAGAIN && errno != EINTR))
        child_close(descriptor);
    Span bytes = {chunk, size > 0 ? (size_t)size : 0};
    for (size_t index = 0; index < bytes.length; index++)
        if (!chunk[index])
            chunk[index] = '?';
    connection->volume += bytes.length;
    if (connection->volume > (size_t)VOLUME_MEBIBYTES * MEBIBYTE)
        connection_fail(connection, FAULT_FLOOD, "flooded its output: over %d MiB in one reply",
                        VOLUME_MEBIBYTES);
    return bytes;
}

static void read_output(Connection *connection) {
    Text *incoming = &connection->incoming;
    if (connection->taken) {
        incoming->length -= connection->taken;
        memmove(incoming->bytes, incoming->bytes + connection->taken, incoming->length + 1);
        connection->scanned -= connection->taken;
        connection->taken = 0;
    }
    char chunk[CHUNK_BYTES];
    text_append_span(incoming, read_some(connection, &connection->child.output, chunk));
    if (incoming->failed)
        connection_fail(connection, FAULT_OURS, "out of memory");
}

static void end_error_line(Connection *connection) {
    const char *line = text_string(&connection->error_line);
    if (span_trim(span_of(line)).length) {
        log_line(connection, LOG_STDERR, line);
        connection->last_error_line = reply_quote(line);
    }
    text_clear(&connection->error_line);
}

static void read_errors(Connection *connection) {
    char chunk[CHUNK_BYTES];
    Span bytes = read_some(connection, &connection->child.errors, chunk);
    for (size_t index = 0; index < bytes.length; index++) {
        bool ends = chunk[index] == '\n' || chunk[index] == '\r';
        if (!ends)
            text_append_char(&connection->error_line, chunk[index]);
        if (ends || connection->error_line.length == ERROR_LINE_BYTES)
            end_error_line(connection);
    }
    if (connection->child.errors < 0)
        end_error_line(connection);
}

/* As poll takes it. */
static int time_until(int64_t deadline) {
    int64_t now = clock_milliseconds();
    if (deadline <= now)
        return 0;
    return deadline - now < INT_MAX ? (int)(deadline - now) : INT_MAX;
}

/* Waits until bytes can move either way, and moves some. False at the deadline. */
static bool exchange(Connection *connection, int64_t deadline) {
    const Child *child = &connection->child;
    struct pollfd streams[] = {{connection->outgoing.length ? child->input : -1, POLLOUT, 0},
                               {child->output, POLLIN, 0},
                               {child->errors, POLLIN, 0}};
    int ready = poll(streams, sizeof streams / sizeof *streams, time_until(deadline));
    if (ready <= 0)
        return clock_milliseconds() < deadline || (ready < 0 && errno == EINTR);
    if (streams[0].revents)
        write_some(connection);
    if (streams[1].revents)
        read_output(connection);
    if (streams[2].revents)
        read_errors(connection);
    return true;
}

/* Reads on, so that the program cannot block on a full pipe. False if it is still there. */
static bool await_exit(Connection *connection, int64_t deadline) {
    const Child *child = &connection->child;
    while (!connection->fault) {
        struct pollfd streams[] = {
            {child->errors, POLLIN, 0}, {child->output, POLLIN, 0}, {child->lifeline, POLLIN, 0}};
        poll(streams, sizeof streams / sizeof *streams, time_until(deadline));
        if (streams[0].revents)
            read_errors(connection);
        else if (streams[1].revents)
            read_output(connection);
        else if (streams[2].revents)
            return true;
        else if (clock_milliseconds() >= deadline)
            break;
    }
    return false;
}

static void explain_end(Connection *connection, int64_t deadline) {
    int64_t soon = clock_milliseconds() + EXIT_MILLISECONDS;
    int status = 0;
    Error how;
    if (!await_exit(connection, deadline < soon ? deadline : soon) ||
        !child_read_status(&connection->child, &status))
        error_set(&how, "closed its output");
    else if (WIFSIGNALED(status))
        error_set(&how, "was killed by signal %d (%s)", WTERMSIG(status),
                  strsignal(WTERMSIG(status)));
    else
        error_set(&how, "exited with status %d", WEXITSTATUS(status));
    const char *last_words = connection->last_error_line.text;
    connection_fail(connection, FAULT_CRASH, "%s%s%s", how.message,
                    *last_words ? ", after writing: " : "", last_words);
}

static char *trim_in_place(char *line, size_t length) {
    Span text = span_trim(utf8_skip_mark((Span){line, length}));
    line += text.start - line;
    line[text.length] = '\0';
    return line;
}

static char *take_line(Connection *connection) {
    Text *incoming = &connection->incoming;
    if (connection->scanned == incoming->length)
        return NULL;
    connection->scanned += strcspn(incoming->bytes + connection->scanned, "\n");
    size_t length = connection->scanned - connection->taken;
    if (length > (size_t)LINE_MEBIBYTES * MEBIBYTE)
        connection_fail(connection, FAULT_FLOOD, "flooded its output: a line of over %d MiB",
                        LINE_MEBIBYTES);
    if (connection->fault || connection->scanned == incoming->length)
        return NULL;
    char *line = trim_in_place(incoming->bytes + connection->taken, length);
    connection->taken = ++connection->scanned;
    log_line(connection, LOG_RECEIVED, line);
    return line;
}

char *connection_receive(Connection *connection, int64_t deadline) {
    while (!connection->fault) {
        char *line = take_line(connection);
        if (line || connection->fault)
            return line;
        if (connection->child.output < 0)
            explain_end(connection, deadline);
        else if (!exchange(connection, deadline))
            break;
    }
    return NULL;
}

void connection_destroy(Connection *connection, int64_t deadline) {
    child_close(&connection->child.input);
    await_exit(connection, deadline);
    child_destroy(&connection->child);
    text_destroy(&connection->outgoing);
    text_destroy(&connection->incoming);
    text_destroy(&connection->error_line);
}
