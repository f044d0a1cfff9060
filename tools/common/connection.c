#include "tools/common/connection.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINE_MEBIBYTES = 4, VOLUME_MEBIBYTES = 16, ERROR_LINE_BYTES = 65536 };

/* How long after the end of a program's output its exit status may come. */
enum { EXIT_MILLISECONDS = 1000 };

/* A shorter value, such as a count of threads, would be found all over a message. */
enum { SHORTEST_SECRET = 4 };

bool connection_init(EngineConnection *connection, const Launch *launch, ClientLog log,
                     Error *error) {
    *connection = (EngineConnection){.process = launch_start(launch, error),
                                     .launch = *launch,
                                     .log = log,
                                     .output = line_reader_conversation(LINE_MEBIBYTES * MEBIBYTE),
                                     .errors = line_reader_conversation(ERROR_LINE_BYTES)};
    return connection->process;
}

bool connection_fail(EngineConnection *connection, ClientFault fault, const char *format, ...) {
    if (connection->fault)
        return false;
    connection->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(connection->reason.message, sizeof connection->reason.message, format, arguments);
    va_end(arguments);
    return false;
}

Quote connection_quote(const EngineConnection *connection, const char *line) {
    SCOPED(char) *shown = span_copy(span_of(line));
    for (size_t index = 0; index < connection->launch.variable_count; index++) {
        Span rest = span_of(strchr(connection->launch.variables[index], '=') + 1);
        /* A value of several lines comes back a line at a time. */
        for (Span part; span_next_word(&rest, "\r\n", &part);) {
            part = span_trim(part);
            for (size_t at = 0; part.length >= SHORTEST_SECRET && line[at]; at++)
                if (strncmp(line + at, part.start, part.length) == 0)
                    memset(shown + at, '*', part.length);
        }
    }
    return quote_path(shown);
}

static void log_line(const EngineConnection *connection, LogChannel channel, const char *line) {
    if (connection->log.write)
        connection->log.write(connection->log.context, channel, line);
}

void connection_send(EngineConnection *connection, const char *line) {
    if (connection->fault)
        return;
    SCOPED(Text) bytes = {0};
    text_printf(&bytes, "%s\n", line);
    log_line(connection, LOG_SENT, line);
    subprocess_send(connection->process, text_span(&bytes));
    connection->volume = 0;
}

/* The reader's next line, trimmed, or NULL. A NUL becomes `?`, so that it cannot cut it short. */
static const char *take_line(LineReader *reader) {
    Span whole;
    if (!line_reader_next(reader, &whole))
        return NULL;
    Span text = span_trim(whole);
    if (!text.length)
        return "";
    char *line = reader->line.bytes + (text.start - whole.start);
    for (size_t index = strlen(line); index < text.length; index++)
        if (!line[index])
            line[index] = '?';
    line[text.length] = '\0';
    return line;
}

static void take_errors(EngineConnection *connection, Span bytes) {
    if (bytes.length)
        line_reader_feed(&connection->errors, bytes);
    else
        line_reader_end(&connection->errors);
    for (const char *line; (line = take_line(&connection->errors));) {
        if (*line) {
            log_line(connection, LOG_STDERR, line);
            connection->last_error_line = connection_quote(connection, line);
        }
    }
}

/* Waits for some bytes, and takes them in. */
static SubprocessEvent read_some(EngineConnection *connection, int64_t deadline) {
    Span bytes;
    SubprocessEvent event = subprocess_wait(connection->process, deadline, &bytes);
    if (event == SUBPROCESS_ERRORS)
        take_errors(connection, bytes);
    else if (event == SUBPROCESS_OUTPUT && bytes.length && !connection->output_ended)
        line_reader_feed(&connection->output, bytes);
    else if (event != SUBPROCESS_TIMEOUT)
        connection->output_ended = true;
    connection->volume += bytes.length;
    if (connection->volume > (size_t)VOLUME_MEBIBYTES * MEBIBYTE)
        connection_fail(connection, FAULT_FLOOD, "flooded its output: over %d MiB in one reply",
                        VOLUME_MEBIBYTES);
    return event;
}

/* Reads on, so that the program cannot block on a full pipe. False if it is still there. */
static bool await_exit(EngineConnection *connection, int64_t deadline) {
    connection->output_ended = true;
    while (!connection->fault) {
        SubprocessEvent event = read_some(connection, deadline);
        if (event == SUBPROCESS_EXITED || event == SUBPROCESS_TIMEOUT)
            return event == SUBPROCESS_EXITED;
    }
    return false;
}

static void explain_end(EngineConnection *connection) {
    Error how = {"closed its output"};
    if (await_exit(connection, clock_milliseconds() + EXIT_MILLISECONDS))
        subprocess_describe_exit(connection->process, &how);
    const char *last_words = connection->last_error_line.text;
    connection_fail(connection, FAULT_CRASH, "%s%s%s", how.message,
                    *last_words ? ", after writing: " : "", last_words);
}

const char *connection_receive(EngineConnection *connection, int64_t deadline) {
    while (!connection->fault) {
        const char *line = take_line(&connection->output);
        if (line && connection->output.overlong) {
            connection_fail(connection, FAULT_FLOOD, "flooded its output: a line of over %d MiB",
                            LINE_MEBIBYTES);
        } else if (line) {
            log_line(connection, LOG_RECEIVED, line);
            return line;
        } else if (connection->output_ended) {
            explain_end(connection);
        } else if (read_some(connection, deadline) == SUBPROCESS_TIMEOUT) {
            break;
        }
    }
    return NULL;
}

void connection_destroy(EngineConnection *connection, int64_t deadline) {
    subprocess_close_input(connection->process);
    await_exit(connection, deadline);
    subprocess_destroy(connection->process);
    line_reader_destroy(&connection->output);
    line_reader_destroy(&connection->errors);
}
