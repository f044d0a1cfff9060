#include "src/platform/subprocess.h"

#include "src/base/text.h"
#include "src/platform/posix/watchdog.h"
#include "src/platform/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

struct Subprocess {
    int channels[WATCHDOG_CHANNELS]; /* our ends; -1 once closed */
    int input_anchor;                /* its own end, kept so that a write can raise no SIGPIPE */
    pid_t watchdog;
    bool exited, status_known;
    int status;
    WriteQueue outgoing;
    char bytes[16384];
};

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* Another thread may fork meanwhile, but every watchdog closes what is not its own. */
static bool open_channels(int ours[WATCHDOG_CHANNELS], int theirs[WATCHDOG_CHANNELS]) {
    for (int channel = 0; channel < WATCHDOG_CHANNELS; channel++) {
        int ends[2];
        bool is_pipe = channel != WATCHDOG_SOCKET;
        if (is_pipe ? pipe(ends) : socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
            return false;
        ours[channel] = ends[channel == STDIN_FILENO];
        theirs[channel] = ends[channel != STDIN_FILENO];
        fcntl(ours[channel], F_SETFD, FD_CLOEXEC);
        if (is_pipe)
            fcntl(ours[channel], F_SETFL, O_NONBLOCK);
    }
    return true;
}

/* Returns 0 or an errno value. */
static int start_watchdog(Subprocess *process, const SubprocessSpec *spec, const int *theirs) {
    const char **environment = environment_merge(spec);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    process->watchdog = fork();
    if (!process->watchdog) {
        environ = (char **)environment;
        watchdog_run(spec, theirs);
    }
    int code = process->watchdog < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(environment);
    return code;
}

static bool read_report(const Subprocess *process, int *value) {
    ssize_t size = 0;
    do
        size = recv(process->channels[WATCHDOG_SOCKET], value, sizeof *value, MSG_WAITALL);
    while (size < 0 && errno == EINTR);
    return size == sizeof *value;
}

Subprocess *subprocess_start(const SubprocessSpec *spec, Error *error) {
    Subprocess *process = heap_zeroed(1, sizeof *process);
    *process = (Subprocess){.channels = {-1, -1, -1, -1}};
    int theirs[WATCHDOG_CHANNELS] = {-1, -1, -1, -1};
    int code =
        open_channels(process->channels, theirs) ? start_watchdog(process, spec, theirs) : errno;
    process->input_anchor = theirs[STDIN_FILENO];
    for (int channel = STDOUT_FILENO; channel < WATCHDOG_CHANNELS; channel++)
        close_once(&theirs[channel]);
    if (!code && !read_report(process, &code))
        code = ECHILD;
    if (!code)
        return process;
    subprocess_destroy(process);
    spawn_explain_failure(spec->arguments[0], code, error);
    return NULL;
}

void subprocess_destroy(Subprocess *process) {
    if (!process)
        return;
    for (int channel = 0; channel < WATCHDOG_CHANNELS; channel++)
        close_once(&process->channels[channel]);
    close_once(&process->input_anchor);
    while (process->watchdog > 0 && waitpid(process->watchdog, NULL, 0) < 0 && errno == EINTR)
        continue;
    text_destroy(&process->outgoing.bytes);
    free(process);
}

static void write_some(Subprocess *process) {
    Span rest = write_queue_rest(&process->outgoing);
    ssize_t count = write(process->channels[STDIN_FILENO], rest.start, rest.length);
    if (count > 0)
        write_queue_take(&process->outgoing, (size_t)count);
}

void subprocess_send(Subprocess *process, Span bytes) {
    text_append_span(&process->outgoing.bytes, bytes);
    write_some(process);
}

void subprocess_close_input(Subprocess *process) {
    close_once(&process->channels[STDIN_FILENO]);
}

/* False if there was nothing to read after all. */
static bool read_some(Subprocess *process, int channel, Span *bytes) {
    ssize_t count = read(process->channels[channel], process->bytes, sizeof process->bytes);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    if (count <= 0)
        close_once(&process->channels[channel]);
    else
        bytes->length = (size_t)count;
    return true;
}

SubprocessEvent subprocess_wait(Subprocess *process, int64_t deadline, Span *bytes) {
    const int *channels = process->channels;
    *bytes = (Span){process->bytes, 0};
    for (;;) {
        struct pollfd watched[WATCHDOG_CHANNELS];
        for (int channel = 0; channel < WATCHDOG_CHANNELS; channel++)
            watched[channel] = (struct pollfd){channels[channel], POLLIN, 0};
        watched[STDIN_FILENO] = (struct pollfd){
            process->outgoing.bytes.length ? channels[STDIN_FILENO] : -1, POLLOUT, 0};
        int ready = poll(watched, WATCHDOG_CHANNELS, process->exited ? 0 : clock_until(deadline));
        if (ready < 0 && errno == EINTR)
            continue;
        if (watched[STDIN_FILENO].revents)
            write_some(process);
        if (watched[STDOUT_FILENO].revents && read_some(process, STDOUT_FILENO, bytes))
            return SUBPROCESS_OUTPUT;
        if (watched[STDERR_FILENO].revents && read_some(process, STDERR_FILENO, bytes))
            return SUBPROCESS_ERRORS;
        if (process->exited)
            return SUBPROCESS_EXITED;
        /* One more round follows, for bytes that came between the looks at two channels. */
        if (watched[WATCHDOG_SOCKET].revents) {
            process->status_known = read_report(process, &process->status);
            process->exited = true;
        } else if (!clock_until(deadline)) {
            return SUBPROCESS_TIMEOUT;
        }
    }
}

bool subprocess_describe_exit(const Subprocess *process, Error *description) {
    int status = process->status;
    if (!process->status_known)
        return error_set(description, "closed its output");
    if (WIFSIGNALED(status))
        return error_set(description, "was killed by signal %d (%s)", WTERMSIG(status),
                         strsignal(WTERMSIG(status)));
    error_set(description, "exited with status %d", WEXITSTATUS(status));
    return WEXITSTATUS(status) == 0;
}
