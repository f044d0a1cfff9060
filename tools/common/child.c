#include "tools/common/child.h"

#include "tools/common/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void child_close(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static bool open_pipe(int *reading, int *writing) {
    int ends[2];
    if (pipe(ends))
        return false;
    *reading = ends[0];
    *writing = ends[1];
    return true;
}

static bool make_ours(int descriptor) {
    return !fcntl(descriptor, F_SETFD, FD_CLOEXEC) && !fcntl(descriptor, F_SETFL, O_NONBLOCK);
}

/* Another thread may fork meanwhile, but every keeper closes what is not its own. */
static bool open_channels(Child *child, int theirs[KEEPER_DESCRIPTORS]) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        return false;
    child->lifeline = ends[0];
    theirs[KEEPER_LIFELINE] = ends[1];
    return open_pipe(&theirs[STDIN_FILENO], &child->input) &&
           open_pipe(&child->output, &theirs[STDOUT_FILENO]) &&
           open_pipe(&child->errors, &theirs[STDERR_FILENO]) && make_ours(child->input) &&
           make_ours(child->output) && make_ours(child->errors) &&
           !fcntl(child->lifeline, F_SETFD, FD_CLOEXEC);
}

/* Returns 0 or an errno value. */
static int start_keeper(Child *child, const Program *program, const int *theirs) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    child->keeper = fork();
    if (!child->keeper)
        keeper_run(program, theirs);
    int code = child->keeper < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return code;
}

static bool read_report(const Child *child, int *value) {
    ssize_t size = 0;
    do
        size = recv(child->lifeline, value, sizeof *value, MSG_WAITALL);
    while (size < 0 && errno == EINTR);
    return size == sizeof *value;
}

bool child_init(Child *child, const Program *program, Error *error) {
    *child = (Child){.input = -1, .output = -1, .errors = -1, .lifeline = -1};
    int theirs[KEEPER_DESCRIPTORS] = {-1, -1, -1, -1};
    int code = open_channels(child, theirs) ? start_keeper(child, program, theirs) : errno;
    child->input_anchor = theirs[STDIN_FILENO];
    for (int index = STDOUT_FILENO; index < KEEPER_DESCRIPTORS; index++)
        child_close(&theirs[index]);
    if (!code && !read_report(child, &code))
        code = ECHILD;
    if (!code)
        return true;
    child_destroy(child);
    return error_set_system(error, program->path, code);
}

void child_destroy(Child *child) {
    child_close(&child->input);
    child_close(&child->input_anchor);
    child_close(&child->output);
    child_close(&child->errors);
    child_close(&child->lifeline);
    while (child->keeper > 0 && waitpid(child->keeper, NULL, 0) < 0 && errno == EINTR)
        continue;
    child->keeper = 0;
}

bool child_read_status(Child *child, int *status) {
    return read_report(child, status);
}
