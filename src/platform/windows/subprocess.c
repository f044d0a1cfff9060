/* The program runs in a job, which the system kills when our handle to it closes. */
#include "src/platform/subprocess.h"

#include "src/platform/spawn.h"
#include "src/platform/stream.h"
#include "src/platform/system.h"
#include "src/platform/windows/win32.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Backslashes are doubled only before a quotation mark, the closing one included. */
static void append_quoted(Text *line, const char *word) {
    text_append_char(line, '"');
    for (; *word; word++) {
        char after_run = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after_run == '"' || !after_run)))
            text_append_char(line, '\\');
        text_append_char(line, *word);
    }
    text_append_char(line, '"');
}

/* Windows hands a program one string, which its C library splits into these arguments. */
static void command_line_join(Text *line, const char *const *arguments) {
    for (const char *const *word = arguments; *word; word++) {
        text_append(line, word == arguments ? "" : " ");
        append_quoted(line, *word);
    }
}

enum { PIPES = 3, PIPE_BYTES = 16384 };

/* Our end of a standard stream. One transfer at a time goes on in the background. */
typedef struct {
    HANDLE handle; /* NULL once closed */
    OVERLAPPED transfer;
    bool busy;
    char bytes[PIPE_BYTES];
} Pipe;

struct Subprocess {
    HANDLE job, handle;
    Pipe pipes[PIPES];
    bool exited;
    WriteQueue outgoing;
};

static void close_handle(HANDLE *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE)
        CloseHandle(*handle);
    *handle = NULL;
}

/* Only a pipe with a name can be waited on. */
static bool open_pipe(Pipe *ours, HANDLE *theirs, bool outward) {
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\marengo-%lu-%p-%lld", GetCurrentProcessId(),
             (void *)ours, (long long)clock_microseconds());
    DWORD direction = outward ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    ours->transfer.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    ours->handle =
        CreateNamedPipeA(name, direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, 4 * PIPE_BYTES, 4 * PIPE_BYTES, 0, NULL);
    if (!ours->transfer.hEvent || ours->handle == INVALID_HANDLE_VALUE)
        return false;
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
    DWORD rights = outward ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    *theirs = CreateFileA(name, rights, 0, &inheritable, OPEN_EXISTING, 0, NULL);
    return *theirs != INVALID_HANDLE_VALUE;
}

static void close_pipe(Pipe *pipe) {
    if (pipe->busy) {
        CancelIoEx(pipe->handle, &pipe->transfer);
        GetOverlappedResult(pipe->handle, &pipe->transfer, &(DWORD){0}, TRUE);
    }
    pipe->busy = false;
    close_handle(&pipe->handle);
    close_handle(&pipe->transfer.hEvent);
}

static void write_environment(Text *block, const SubprocessSpec *spec) {
    const char **settings = environment_merge(spec);
    for (const char **setting = settings; *setting; setting++)
        text_append_span(block, (Span){*setting, strlen(*setting) + 1});
    text_append_char(block, '\0'); /* an empty block needs two, and a text has one of its own */
    free(settings);
}

/* Starts it suspended. It inherits just these handles, not those of other threads' programs. */
static int create(const SubprocessSpec *spec, HANDLE theirs[PIPES], PROCESS_INFORMATION *started) {
    SCOPED(Text) line = {0};
    SCOPED(Text) environment = {0};
    command_line_join(&line, spec->arguments);
    write_environment(&environment, spec);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXA startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = theirs[STREAM_INPUT],
                                              .hStdOutput = theirs[STREAM_OUTPUT],
                                              .hStdError = theirs[STREAM_ERRORS]},
                              .lpAttributeList = heap_zeroed(size, 1)};
    int code = ENOMEM;
    if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT;
        bool created =
            UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      theirs, PIPES * sizeof *theirs, NULL, NULL) &&
            CreateProcessA(NULL, line.bytes, NULL, NULL, TRUE, flags, environment.bytes,
                           spec->folder, &startup.StartupInfo, started);
        code = created ? 0 : win32_errno();
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    free(startup.lpAttributeList);
    return code;
}

static void pin(HANDLE process, int processor) {
    DWORD_PTR allowed = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &(DWORD_PTR){0});
    for (int rank = processor % system_processor_count(); rank; rank--)
        allowed &= allowed - 1;
    SetProcessAffinityMask(process, allowed & -allowed);
}

/* Returns 0 or an errno value. */
static int launch(Subprocess *process, const SubprocessSpec *spec, HANDLE theirs[PIPES]) {
    for (int stream = 0; stream < PIPES; stream++)
        if (!open_pipe(&process->pipes[stream], &theirs[stream], stream == STREAM_INPUT))
            return win32_errno();
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    process->job = CreateJobObjectA(NULL, NULL);
    if (!SetInformationJobObject(process->job, JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits))
        return win32_errno();
    PROCESS_INFORMATION started = {0};
    int code = create(spec, theirs, &started);
    if (code)
        return code;
    process->handle = started.hProcess;
    if (spec->pinned)
        pin(process->handle, spec->processor);
    if (AssignProcessToJobObject(process->job, process->handle))
        ResumeThread(started.hThread);
    else
        code = win32_errno();
    CloseHandle(started.hThread);
    return code;
}

Subprocess *subprocess_start(const SubprocessSpec *spec, Error *error) {
    Subprocess *process = heap_zeroed(1, sizeof *process);
    HANDLE theirs[PIPES] = {0};
    int code = launch(process, spec, theirs);
    for (int stream = 0; stream < PIPES; stream++)
        close_handle(&theirs[stream]);
    if (!code)
        return process;
    subprocess_destroy(process);
    spawn_explain_failure(spec->arguments[0], code, error);
    return NULL;
}

void subprocess_destroy(Subprocess *process) {
    if (!process)
        return;
    close_handle(&process->job);
    if (process->handle) {
        TerminateProcess(process->handle, 1);
        WaitForSingleObject(process->handle, INFINITE);
    }
    close_handle(&process->handle);
    for (int stream = 0; stream < PIPES; stream++)
        close_pipe(&process->pipes[stream]);
    text_destroy(&process->outgoing.bytes);
    free(process);
}

static void write_some(Subprocess *process) {
    Pipe *pipe = &process->pipes[STREAM_INPUT];
    while (pipe->handle && (!pipe->busy || HasOverlappedIoCompleted(&pipe->transfer))) {
        Span rest = write_queue_rest(&process->outgoing);
        pipe->busy = false;
        if (!rest.length)
            return;
        DWORD count = rest.length < PIPE_BYTES ? (DWORD)rest.length : PIPE_BYTES;
        memcpy(pipe->bytes, rest.start, count);
        write_queue_take(&process->outgoing, count);
        pipe->busy = !WriteFile(pipe->handle, pipe->bytes, count, NULL, &pipe->transfer) &&
                     GetLastError() == ERROR_IO_PENDING;
    }
}

void subprocess_send(Subprocess *process, Span bytes) {
    text_append_span(&process->outgoing.bytes, bytes);
    write_some(process);
}

void subprocess_close_input(Subprocess *process) {
    close_pipe(&process->pipes[STREAM_INPUT]);
}

/* True if bytes have come, or the end. Otherwise a read is under way. */
static bool read_some(Pipe *pipe, Span *bytes) {
    DWORD count = 0;
    while (pipe->handle && !count) {
        pipe->busy = pipe->busy ||
                     ReadFile(pipe->handle, pipe->bytes, PIPE_BYTES, NULL, &pipe->transfer) ||
                     GetLastError() == ERROR_IO_PENDING;
        bool read = pipe->busy && GetOverlappedResult(pipe->handle, &pipe->transfer, &count, FALSE);
        if (!read && GetLastError() == ERROR_IO_INCOMPLETE)
            return false;
        pipe->busy = false;
        if (!read) {
            close_pipe(pipe);
            return true;
        }
    }
    *bytes = (Span){pipe->bytes, count};
    return count;
}

SubprocessEvent subprocess_wait(Subprocess *process, int64_t deadline, Span *bytes) {
    *bytes = span_of("");
    for (;;) {
        write_some(process);
        if (read_some(&process->pipes[STREAM_OUTPUT], bytes))
            return SUBPROCESS_OUTPUT;
        if (read_some(&process->pipes[STREAM_ERRORS], bytes))
            return SUBPROCESS_ERRORS;
        if (process->exited)
            return SUBPROCESS_EXITED;
        HANDLE watched[1 + PIPES] = {process->handle};
        DWORD count = 1;
        for (int stream = 0; stream < PIPES; stream++)
            if (process->pipes[stream].busy)
                watched[count++] = process->pipes[stream].transfer.hEvent;
        DWORD first = WaitForMultipleObjects(count, watched, FALSE, (DWORD)clock_until(deadline));
        process->exited = first == WAIT_OBJECT_0;
        if (first >= count && !clock_until(deadline))
            return SUBPROCESS_TIMEOUT;
    }
}

bool subprocess_describe_exit(const Subprocess *process, Error *description) {
    DWORD status = 0;
    GetExitCodeProcess(process->handle, &status);
    if (status >= 0xc0000000)
        return error_set(description, "was ended by exception 0x%lx", status);
    error_set(description, "exited with status %lu", status);
    return status == 0;
}
