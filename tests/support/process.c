#include "tests/support/process.h"

#include "src/platform/clock.h"

#include <check.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CLOSED = -1, RUNNING = -1, CHUNK = 1 << 16, CANNOT_RUN = 127, SIGNALLED = 128 };

typedef struct {
    int descriptor;
    char *text; /* always terminated */
    size_t length, consumed;
} Stream;

struct Process {
    pid_t id;
    int status;
    int input;
    Stream output, errors;
};

/* Unlike ck_assert, this costs nothing when it holds. */
static void require(bool holds, const char *what) {
    if (!holds)
        ck_abort_msg("%s: %s", what, strerror(errno));
}

static void close_once(int *descriptor) {
    if (*descriptor != CLOSED)
        close(*descriptor);
    *descriptor = CLOSED;
}

static void open_pipe(int ends[2]) {
    require(pipe(ends) == 0, "pipe");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

static Stream stream_from(int descriptor) {
    Stream stream = {.descriptor = descriptor, .text = calloc(1, 1)};
    require(stream.text, "calloc");
    return stream;
}

Process *process_start(const char *const *arguments) {
    int input[2];
    int output[2];
    int errors[2];
    open_pipe(input);
    open_pipe(output);
    open_pipe(errors);
    (void)signal(SIGPIPE, SIG_IGN);
    pid_t id = fork();
    require(id >= 0, "fork");
    if (id == 0) {
        (void)signal(SIGPIPE, SIG_DFL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(CANNOT_RUN);
    }
    close(input[0]);
    close(output[1]);
    close(errors[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    Process *process = malloc(sizeof *process);
    require(process, "malloc");
    *process = (Process){id, RUNNING, input[1], stream_from(output[0]), stream_from(errors[0])};
    return process;
}

void process_destroy(Process *process) {
    if (process->status == RUNNING) {
        kill(process->id, SIGKILL);
        waitpid(process->id, NULL, 0);
    }
    close_once(&process->input);
    close_once(&process->output.descriptor);
    close_once(&process->errors.descriptor);
    free(process->output.text);
    free(process->errors.text);
    free(process);
}

pid_t process_id(const Process *process) {
    return process->id;
}

static void collect(Stream *stream) {
    stream->length -= stream->consumed;
    memmove(stream->text, stream->text + stream->consumed, stream->length);
    stream->consumed = 0;
    char *grown = realloc(stream->text, stream->length + CHUNK + 1);
    require(grown, "realloc");
    stream->text = grown;
    ssize_t count = read(stream->descriptor, stream->text + stream->length, CHUNK);
    if (count > 0)
        stream->length += count;
    else if (count == 0 || errno != EINTR)
        close_once(&stream->descriptor);
    stream->text[stream->length] = '\0';
}

static int64_t deadline_from_now(void) {
    return clock_milliseconds() + (int64_t)PROCESS_PATIENCE_SECONDS * 1000;
}

/* Waits a little for output, or for room in `writable`. Returns whether anything happened. */
static bool pump(Process *process, int writable, int wait_ms, int64_t deadline) {
    if (clock_milliseconds() > deadline)
        ck_abort_msg("the program kept us waiting; stderr: %.2000s", process->errors.text);
    struct pollfd watched[] = {{process->output.descriptor, POLLIN, 0},
                               {process->errors.descriptor, POLLIN, 0},
                               {writable, POLLOUT, 0}};
    if (poll(watched, 3, wait_ms) <= 0)
        return false;
    if (watched[0].revents)
        collect(&process->output);
    if (watched[1].revents)
        collect(&process->errors);
    return true;
}

void process_send_bytes(Process *process, const void *bytes, size_t length) {
    int64_t deadline = deadline_from_now();
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(process->input, (const char *)bytes + sent, length - sent);
        require(count >= 0 || errno == EAGAIN || errno == EINTR, "writing to the program");
        if (count > 0)
            sent += count;
        else
            pump(process, process->input, 1000, deadline);
    }
}

void process_send(Process *process, const char *format, ...) {
    char *line = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&line, &length);
    require(stream, "open_memstream");
    va_list arguments;
    va_start(arguments, format);
    bool written = vfprintf(stream, format, arguments) >= 0 && fputc('\n', stream) != EOF;
    va_end(arguments);
    require(fclose(stream) == 0 && written, "formatting a line");
    process_send_bytes(process, line, length);
    free(line);
}

void process_close_input(Process *process) {
    close_once(&process->input);
}

void process_close_output(Process *process) {
    close_once(&process->output.descriptor);
}

static const char *read_line_by(Process *process, int64_t deadline) {
    Stream *stream = &process->output;
    for (;;) {
        char *line = stream->text + stream->consumed;
        char *end = memchr(line, '\n', stream->length - stream->consumed);
        if (end) {
            *end = '\0';
            stream->consumed += end - line + 1;
            return line;
        }
        if (stream->descriptor == CLOSED) {
            stream->consumed = stream->length;
            return *line ? line : NULL;
        }
        pump(process, CLOSED, 1000, deadline);
    }
}

const char *process_read_line(Process *process) {
    return read_line_by(process, deadline_from_now());
}

const char *process_read_until(Process *process, const char *prefix) {
    int64_t deadline = deadline_from_now();
    for (const char *line; (line = read_line_by(process, deadline));)
        if (strncmp(line, prefix, strlen(prefix)) == 0)
            return line;
    pump(process, CLOSED, 0, deadline);
    ck_abort_msg("the output ended without \"%s\"; stderr: %.2000s", prefix, process->errors.text);
    return NULL;
}

int process_wait(Process *process) {
    int64_t deadline = deadline_from_now();
    while (process->status == RUNNING) {
        int status = 0;
        pid_t ended = waitpid(process->id, &status, WNOHANG);
        require(ended >= 0, "waitpid");
        if (ended)
            process->status =
                WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
        else
            pump(process, CLOSED, 2, deadline);
    }
    while (pump(process, CLOSED, 0, deadline))
        continue;
    return process->status;
}

int process_finish(Process *process) {
    process_close_input(process);
    return process_wait(process);
}

const char *process_output(const Process *process) {
    return process->output.text + process->output.consumed;
}

const char *process_errors(const Process *process) {
    return process->errors.text;
}
