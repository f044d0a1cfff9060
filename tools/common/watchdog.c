#define _GNU_SOURCE /* for syscall and NSIG */

#include "tools/common/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__

#include "src/base/number.h"

#include <dirent.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* The new name keeps `killall` of the main program from taking the keepers with it. */
static void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "engine-keeper");
}

static void die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* A process's `stat` file starts "pid (name) state parent", where the name may hold anything. */
static bool is_our_child(int processes, const char *pid) {
    int folder = openat(processes, pid, O_RDONLY | O_DIRECTORY);
    int file = openat(folder, "stat", O_RDONLY);
    char line[128] = "";
    bool known = file >= 0 && read(file, line, sizeof line - 1) > 0 && strchr(line, ')');
    close(file);
    close(folder);
    if (!known)
        return false;
    Span rest = span_of(strrchr(line, ')') + 1);
    Span state;
    Span parent;
    int64_t number = 0;
    return span_next_word(&rest, " ", &state) && span_next_word(&rest, " ", &parent) &&
           number_parse(parent, 1, INT32_MAX, &number) && number == getpid();
}

/* Kills and reaps our children, whose own children then become ours. False if there were none. */
static bool kill_children(void) {
    int processes = open("/proc", O_RDONLY | O_DIRECTORY);
    alignas(struct dirent64) char entries[4096];
    bool killed = false;
    for (long size = 0; (size = syscall(SYS_getdents64, processes, entries, sizeof entries)) > 0;) {
        for (long offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)&entries[offset];
            offset += entry->d_reclen;
            int64_t pid = 0;
            if (number_parse(span_of(entry->d_name), 1, INT32_MAX, &pid) &&
                is_our_child(processes, entry->d_name) && !kill((pid_t)pid, SIGKILL))
                killed |= waitpid((pid_t)pid, NULL, 0) > 0;
        }
    }
    close(processes);
    return killed;
}

#else

static void adopt_orphans(void) {
}

static void die_with_parent(void) {
}

static bool kill_children(void) {
    return false;
}

#endif

static void report(int descriptor, int value) {
    ssize_t written = write(descriptor, &value, sizeof value);
    (void)written; /* nobody may be left to hear it */
}

static void close_all_from(int first) {
#ifdef SYS_close_range
    if (!syscall(SYS_close_range, first, ~0U, 0))
        return;
#endif
    for (long descriptor = sysconf(_SC_OPEN_MAX); descriptor-- > first;)
        close((int)descriptor);
}

/* Gives each descriptor its index as its number, and closes all others: they belong to other
 * engines, whose ends would never close while we held them. */
static bool keep_only(const int descriptors[KEEPER_DESCRIPTORS]) {
    int copies[KEEPER_DESCRIPTORS];
    for (int index = 0; index < KEEPER_DESCRIPTORS; index++)
        if ((copies[index] = fcntl(descriptors[index], F_DUPFD, KEEPER_DESCRIPTORS)) < 0)
            return false;
    for (int index = 0; index < KEEPER_DESCRIPTORS; index++)
        dup2(copies[index], index);
    close_all_from(KEEPER_DESCRIPTORS);
    return true;
}

static _Noreturn void become_engine(const Program *program, int failures) {
    setpgid(0, 0);
    die_with_parent();
    close(KEEPER_LIFELINE);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!program->folder || !chdir(program->folder))
        execve(program->path, program->arguments.items, program->environment.items);
    report(failures, errno);
    _exit(127);
}

/* Returns 0 or an errno value. */
static int start_engine(const Program *program, pid_t *engine) {
    int failures[2];
    if (pipe(failures) || fcntl(failures[1], F_SETFD, FD_CLOEXEC) || (*engine = fork()) < 0)
        return errno;
    if (!*engine) {
        close(failures[0]);
        become_engine(program, failures[1]);
    }
    close(failures[1]);
    int code = 0;
    if (read(failures[0], &code, sizeof code) > 0)
        waitpid(*engine, NULL, 0);
    close(failures[0]);
    return code;
}

/* Reaps orphans, but not the engine: until it is reaped, its group's number cannot be reused. */
static bool has_exited(pid_t engine) {
    for (;;) {
        siginfo_t ended = {0};
        waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (!ended.si_pid || ended.si_pid == engine)
            return ended.si_pid;
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void interrupt(int number) {
    (void)number;
}

static void watch(pid_t engine) {
    sigset_t all_but_children;
    sigfillset(&all_but_children);
    sigdelset(&all_but_children, SIGCHLD);
    while (!has_exited(engine)) {
        fd_set lifeline;
        FD_ZERO(&lifeline);
        FD_SET(KEEPER_LIFELINE, &lifeline);
        if (pselect(KEEPER_LIFELINE + 1, &lifeline, NULL, NULL, NULL, &all_but_children) > 0)
            return;
    }
}

static void kill_all(pid_t engine) {
    kill(-engine, SIGKILL);
    int status = 0;
    bool doomed = !kill(engine, SIGKILL); /* not so if it has become another user's */
    if (waitpid(engine, &status, doomed ? 0 : WNOHANG) > 0)
        report(KEEPER_LIFELINE, status);
    while (waitpid(-1, NULL, WNOHANG) >= 0 && kill_children())
        continue;
}

_Noreturn void keeper_run(const Program *program, const int descriptors[KEEPER_DESCRIPTORS]) {
    setpgid(0, 0); /* a signal to our maker's whole group must not reach us */
    adopt_orphans();
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt}, NULL);
    if (!keep_only(descriptors)) {
        report(descriptors[KEEPER_LIFELINE], errno);
        _exit(1);
    }
    pid_t engine = 0;
    int code = start_engine(program, &engine);
    for (int stream = 0; stream < KEEPER_LIFELINE; stream++)
        close(stream);
    report(KEEPER_LIFELINE, code);
    if (!code && engine > 0) {
        watch(engine);
        kill_all(engine);
    }
    _exit(0);
}
